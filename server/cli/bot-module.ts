// A user's own bot: a module whose default export is a `play` function.
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Bot, Mode } from '../../shared/engine/mode/mode.ts';
import { BadInput } from '../../shared/engine/world/bad-input.ts';
import { NO_INPUT } from '../../shared/engine/world/input.ts';
import { createView, readAnswer } from '../connect/view.ts';
import { readInputFile } from './files.ts';

const MAX_MODULE_BYTES = 16 * 2 ** 20;

const oneLine = (error: unknown): string => String(error).replace(/\s*\n\s*/g, ' ');

export async function loadBot(path: string, { rules }: Mode, seat: number): Promise<Bot> {
  // Node's own message for a missing file names the module that imported it, which is ours.
  await readInputFile(path, MAX_MODULE_BYTES);
  // The query gives each seat its own copy of the module's variables.
  const { default: play } = await import(`${pathToFileURL(resolve(path))}?seat=${seat}`).catch((error) => {
    throw new BadInput(`Cannot load ${path}: ${oneLine(error)}`);
  });
  if (typeof play !== 'function')
    throw new BadInput(
      `${path} has no function as its default export. Write "export default (view) => ...".`,
    );
  let input = NO_INPUT;
  return (world) => {
    try {
      input = readAnswer(play(createView(rules.kinds, world, seat))) ?? input;
    } catch (error) {
      const cause = error instanceof BadInput ? error.message : `\`play\` threw ${oneLine(error)}`;
      throw new BadInput(`${path}, at tick ${world.tick}: ${cause}`);
    }
    return input;
  };
}
