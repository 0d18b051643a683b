import { Command } from 'commander';
import type { Mode } from '../../shared/engine/mode/mode.ts';
import { MAX_REPLAY_BYTES, readReplay } from '../../shared/engine/replay/format.ts';
import { verifyReplay } from '../matches/replay-files.ts';
import { readInputFile } from './files.ts';

async function verify(modes: readonly Mode[], path: string): Promise<void> {
  const replay = readReplay(await readInputFile(path, MAX_REPLAY_BYTES));
  const verdict = verifyReplay(modes, replay);
  if ('hashes' in verdict) {
    const length = `${replay.to - replay.from} ticks of ${replay.setup.mode}`;
    console.log(`Verified: ${length}, and all ${verdict.hashes} hashes match. Last hash: ${replay.hash}`);
  } else {
    const tick = verdict.differsAt;
    console.log(`Not verified: at tick ${tick} the inputs give another world than the recorded one.`);
    process.exitCode = 1;
  }
}

export function replayCommand(modes: readonly Mode[]): Command {
  const replay = new Command('replay').description('work with replay files');
  replay
    .command('verify')
    .description("re-run a replay's inputs and compare every recorded hash; exit with 1 on a difference")
    .argument('<file>', `a replay, ${MAX_REPLAY_BYTES / 2 ** 20} MiB at most`)
    .action((path) => verify(modes, path));
  return replay;
}
