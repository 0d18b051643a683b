import { findChar, paintRows } from '../../maps/legend.ts';
import type { GameMap } from '../../maps/map.ts';
import { createRandom } from '../../math/random.ts';
import { all, only, spawn } from '../../world/entities.ts';
import { SEAT } from '../../world/seats.ts';
import { seconds } from '../../world/units.ts';
import type { Setup, World } from '../../world/world.ts';
import { emptyWorld, leaders } from '../match.ts';
import type { Mode, Outcome } from '../mode.ts';
import { cornerOrigins, scatter } from './board.ts';
import { createBot } from './bot.ts';
import { EDITOR } from './drafting.ts';
import { BALL_CHAR, checkMap, MAPS, PALETTE } from './maps.ts';
import { startBoard } from './round.ts';
import { RULES } from './rules.ts';
import { CORNER, isTogether, ROUND, RoundStage } from './state.ts';
import { traceRicochet } from './trace.ts';
import { BOARDS, OVERTIME_TICKS } from './tuning.ts';

/** Time to see how it ended, before the results cover it. */
const RESULT_DELAY_TICKS = seconds(1);

function build(setup: Setup, map: GameMap): World {
  const world = emptyWorld(RULES, setup, map);
  const random = createRandom(setup.seed);
  const [serve] = findChar(map.rows, BALL_CHAR);
  paintRows(world, PALETTE.legend, map.rows);
  spawn(world, ROUND, { serveX: serve.x, serveY: serve.y });
  for (const origin of cornerOrigins(map)) spawn(world, CORNER, origin);
  if (map.settings.crates === 'scattered') scatter(world, random, BOARDS[0]);
  startBoard(world, random);
  return world;
}

function versusOutcome(world: World): Outcome | null {
  const overtime = world.tick - only(world, ROUND).endsAt;
  if (overtime < 0) return null;
  const winners = leaders(world);
  return winners.length === 1 || overtime >= OVERTIME_TICKS ? { winners } : null;
}

function togetherOutcome(world: World): Outcome | null {
  const { stage, stageSince, board } = only(world, ROUND);
  if (stage === RoundStage.Won) {
    return { winners: all(world, SEAT).map(({ id }) => id), title: `All ${BOARDS.length} boards cleared!` };
  }
  if (
    stage === RoundStage.Playing ||
    stage === RoundStage.Cleared ||
    world.tick - stageSince < RESULT_DELAY_TICKS
  )
    return null;
  const title = stage === RoundStage.Trapped ? 'The ball is walled in' : 'Out of time';
  return { winners: [], title, detail: `${board} of ${BOARDS.length} boards cleared` };
}

export const RICOCHET: Mode = {
  rules: RULES,
  title: 'Ricochet',
  blurb: 'Turn the bouncing ball into the glowing corners.',
  seats: { min: 1, max: 8 },
  aimsAtCells: true,
  options: [
    {
      key: 'style',
      label: 'Style',
      choices: [
        {
          value: 'versus',
          label: 'Versus',
          hint: 'The last touch scores the corner.',
          seats: { min: 2, max: 8 },
        },
        { value: 'together', label: 'Together', hint: 'Clear all four corners against the clock.' },
      ],
    },
    {
      key: 'speed',
      label: 'Ball speed',
      choices: [
        { value: 'normal', label: 'Normal' },
        { value: 'gentle', label: 'Gentle' },
        { value: 'fast', label: 'Fast' },
        { value: 'frantic', label: 'Frantic' },
      ],
    },
    {
      key: 'seconds',
      label: 'Length',
      requires: { style: ['versus'] },
      choices: [
        { value: '120', label: '2 min' },
        { value: '20', label: '20 s' },
        { value: '60', label: '1 min' },
        { value: '240', label: '4 min' },
      ],
    },
  ],
  maps: MAPS,
  bots: { create: createBot, quickCount: 2 },
  cup: [{ options: { style: 'versus', seconds: '60' } }, { options: { style: 'together' } }],
  customMaps: { palette: PALETTE, check: checkMap },
  editor: EDITOR,
  build,
  outcome: (world) => (isTogether(world) ? togetherOutcome(world) : versusOutcome(world)),
  tracers: { ricochet: traceRicochet },
};
