import { recordMatch } from '../../server/matches/replay-files.ts';
import { playBots } from '../../shared/engine/mode/match.ts';
import { worldOf } from './worlds.ts';

/** The replay file of so many ticks of a match of bots. */
export function record(mode, settings, ticks, afterTick = (_world) => {}) {
  const world = worldOf(mode, settings);
  const recording = recordMatch({ mode, map: { name: 'Map', author: '' } }, world, 1);
  const playTick = playBots(mode, world, () => 1);
  while (world.tick < ticks) {
    recording.afterTick(playTick());
    afterTick(world);
  }
  return recording.finish();
}
