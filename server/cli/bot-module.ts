// The file that `--bot` names.
import type { Bot, Mode } from '../../shared/engine/mode/mode.ts';
import { importBot } from '../connect/bot-module.ts';
import { createView } from '../connect/view.ts';
import { readInputFile } from './files.ts';

const MAX_MODULE_BYTES = 16 * 2 ** 20;

/** Node's own message for a missing file names the module that imported it, which is ours. */
export async function checkBotFile(path: string): Promise<void> {
  await readInputFile(path, MAX_MODULE_BYTES);
}

export async function loadBot(path: string, { rules }: Mode, seat: number): Promise<Bot> {
  await checkBotFile(path);
  const bot = await importBot(path, seat);
  return (world) => bot(createView(rules.kinds, world, seat));
}
