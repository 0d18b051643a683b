// Plays a match of bots and counts what happened in it, from outside the rules.
import { positionOf } from '../../../shared/engine/math/fixed.ts';
import { cellsApart } from '../../../shared/engine/math/vec2.ts';
import { playBots } from '../../../shared/engine/mode/match.ts';
import { teamOf } from '../../../shared/engine/mode/teams.ts';
import { all } from '../../../shared/engine/world/entities.ts';
import { seconds } from '../../../shared/engine/world/units.ts';
import { HAZARDS } from '../../../shared/modes/corners/hazards.ts';
import { CORNERS } from '../../../shared/modes/corners/mode.ts';
import { KnockbackCause, KnockoutCause } from '../../../shared/modes/corners/state.ts';
import { GNOME } from '../../../shared/physics/gnomes/gnome.ts';
import { BALL } from '../../../shared/physics/grid/ball.ts';
import { Tile } from '../../../shared/physics/grid/tiles.ts';
import { isSolidAt } from '../../../shared/physics/terrain/collision.ts';
import { worldOf } from '../../support/worlds.ts';

const GIVE_UP_TICKS = seconds(420);
const STUCK_CELLS = 3;

export const everyHazard = (value) => Object.fromEntries(HAZARDS.map((key) => [key, value]));

/** For each mechanic, the events which show that it acted on something, and was not merely there. */
export const MECHANICS = {
  rocks: ({ name, value }) => name === 'felled' && value === KnockoutCause.Rock,
  fire: ({ name, value }) => name === 'crumbled' && (value === Tile.Crate || value === Tile.Timber),
  bombs: ({ name, value }) =>
    (name === 'felled' && value === KnockoutCause.Blast) ||
    (name === 'knocked' && value === KnockbackCause.Blast),
  arrows: ({ name, value }) => name === 'knocked' && value === KnockbackCause.Arrow,
  bungees: ({ name }) => name === 'ropeCaught',
};

/** `strengths` are Sun's and Moon's. */
export function measureMatch({ seed, map, players, strengths = [2, 2], options = {} }) {
  const world = worldOf(CORNERS, { seed, map, players, options });
  const tick = playBots(CORNERS, world, (seat) => strengths[teamOf(world, seat) - 1]);
  const counts = {};
  const count = (key) => {
    counts[key] = (counts[key] ?? 0) + 1;
  };
  const ballAnchors = [];
  const buriedFor = [];
  let [ballStuckTicks, buriedTicks] = [0, 0];
  while (!CORNERS.outcome(world) && world.tick < GIVE_UP_TICKS) {
    tick();
    for (const event of world.events) {
      count(event.name);
      for (const part in MECHANICS) if (MECHANICS[part](event)) count(part);
    }
    for (const { id, x, y } of all(world, BALL)) {
      if (!ballAnchors[id] || cellsApart(ballAnchors[id], { x, y }) > STUCK_CELLS)
        ballAnchors[id] = { x, y, since: world.tick };
      ballStuckTicks = Math.max(ballStuckTicks, world.tick - ballAnchors[id].since);
    }
    for (const gnome of all(world, GNOME)) {
      buriedFor[gnome.id] = isSolidAt(world, positionOf(gnome)) ? (buriedFor[gnome.id] ?? 0) + 1 : 0;
      buriedTicks = Math.max(buriedTicks, buriedFor[gnome.id]);
    }
  }
  const outcome = CORNERS.outcome(world);
  const winner = outcome?.winners.length ? teamOf(world, outcome.winners[0]) : 0;
  return { isOver: outcome !== null, winner, ticks: world.tick, counts, ballStuckTicks, buriedTicks, world };
}

/** The arenas and the sizes of team take turns. */
export const nthMatch = (index) => ({
  seed: index + 1,
  map: CORNERS.maps[index % CORNERS.maps.length].id,
  players: 2 + 2 * (index % 4),
});
