import { readFileSync } from 'node:fs';
import { find } from '../../shared/engine/world/entities.ts';
import { NO_INPUT } from '../../shared/engine/world/input.ts';
import { step } from '../../shared/engine/world/step.ts';
import { caveMap } from '../../shared/modes/caves/build.ts';
import { nextFrameTick } from '../../shared/modes/caves/frames.ts';
import { CAVES } from '../../shared/modes/caves/mode.ts';
import { caveBoard, caveOf, HERO, MOVES, moveOfLetter, PLAY_LEGEND } from '../../shared/modes/caves/state.ts';
import { readRows } from '../../shared/physics/grid/tiles.ts';
import { reference } from './needs.ts';
import { worldOf } from './worlds.ts';

export const TRACES = reference('caves/traces.jsonl');
export const COLUMN_TRACES = reference('caves/traces-columns.jsonl');
export const LEVELS_HL = reference('caves/LEVELS.HL');

export const casesIn = ({ path }) =>
  readFileSync(path, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

export const buttonOf = (letter) => MOVES[moveOfLetter(letter)].button;

/** A match on these rows, or on a built-in map, with ways to drive it. */
export function caveMatch(map, { players = 1, seed = 1, ...options } = {}) {
  const world = worldOf(CAVES, {
    map: Array.isArray(map) ? caveMap('Test', map) : map,
    players,
    seed,
    options,
  });
  const hero = (seat = 0) => find(world, HERO, seat);
  const cave = (seat = 0) => caveOf(world, hero(seat));
  const run = (ticks) => {
    for (let tick = 0; tick < ticks; tick++) step(CAVES.rules, world, []);
  };
  /** One tick, in which the seats from 0 on change to these buttons. */
  const hold = (...buttons) =>
    step(
      CAVES.rules,
      world,
      buttons.map((held, seat) => ({ type: 'input', seat, input: { ...NO_INPUT, buttons: held } })),
    );
  const tap = (...buttons) => {
    hold(...buttons);
    hold(...buttons.map(() => 0));
  };
  /** Plays a frame for each letter, with a string for each seat. */
  const play = (...moves) => {
    for (let frame = 0; frame < moves[0].length; frame++) {
      run(nextFrameTick(world, cave()) - world.tick - 2);
      tap(...moves.map((letters) => buttonOf(letters[frame])));
    }
  };
  const rows = (seat = 0) => readRows(world, PLAY_LEGEND, caveBoard(world, cave(seat)).area);
  const place = (seat = 0) => [hero(seat).x, hero(seat).y - caveBoard(world, cave(seat)).area.y];
  return { world, hero, place, cave, run, hold, tap, play, rows, outcome: () => CAVES.outcome(world) };
}
