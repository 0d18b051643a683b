// How long the viewer takes to reach a moment: restoring a keyframe, applying diffs, and readying a frame.

import { createReplayPlayer, jumpTo, replayFrame } from '../../client/render/replay-player.ts';
import { readReplay } from '../../shared/engine/replay/format.ts';
import { seconds } from '../../shared/engine/world/units.ts';
import { MODES } from '../../shared/modes/index.ts';
import { record } from '../support/replays.ts';
import { cpuMs } from './cpu.ts';

const GOAL_MS = 200;
const PLAYERS = 8;
/** The stretch between two keyframes. A jump to its end applies as many diffs as there can be. */
const LENGTH_TICKS = seconds(20);
const ROUNDS = 7;

export function seeking() {
  const rows = MODES.map((mode) => {
    const file = record(mode, { players: PLAYERS }, LENGTH_TICKS);
    const player = createReplayPlayer(readReplay(file), mode.rules);
    const times = Array.from({ length: ROUNDS }, () => {
      jumpTo(player, 0);
      return cpuMs(() => {
        jumpTo(player, LENGTH_TICKS - 1);
        replayFrame(player);
      });
    }).sort((a, b) => a - b);
    return {
      mode: mode.title,
      fileKB: Math.round(file.length / 1000),
      medianMs: Math.round(times[times.length >> 1]),
      maxMs: Math.round(times.at(-1)),
    };
  });
  console.table(rows);
  return rows.every(({ maxMs }) => maxMs < GOAL_MS);
}
