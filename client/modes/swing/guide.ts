// The way round a course is found by letting the strongest bot run it alone, in a copy of the world. The scene draws
// that run as the route, and plays it slowly as a ghost to follow. It therefore works on uploaded courses too.
import { positionOf } from '../../../shared/engine/math/fixed.ts';
import { createRandom } from '../../../shared/engine/math/random.ts';
import { clamp } from '../../../shared/engine/math/scalar.ts';
import { distance, type Vec2 } from '../../../shared/engine/math/vec2.ts';
import type { Bot } from '../../../shared/engine/mode/mode.ts';
import { all, find, only, SEAT } from '../../../shared/engine/world/entities.ts';
import { applyCommand, step } from '../../../shared/engine/world/step.ts';
import { seconds } from '../../../shared/engine/world/units.ts';
import { cloneWorld, type World } from '../../../shared/engine/world/world.ts';
import { createBot } from '../../../shared/modes/swing/bot.ts';
import { RULES } from '../../../shared/modes/swing/rules.ts';
import { STRAGGLER_TICKS } from '../../../shared/modes/swing/scoring.ts';
import { ballOf, hasFinished, isInBubble, RACER, ROPE_SPEC } from '../../../shared/modes/swing/state.ts';
import { hookedPoint, ROPE } from '../../../shared/physics/bodies/rope.ts';

/** The run is spread over frames, so that none of them is slow. It hurries while the player's own leg is missing. */
const TICKS_PER_FRAME = { usual: 6, hurried: 40 };
/** The ghost's top speed, as a fraction of the bot's. */
const GHOST_PACE = 0.65;
/** The ghost slows down over the last few tiles of this lead, and then waits. */
const LEAD_TILES = 13;
const SLOWING_TILES = 5;
/** Once it is this far ahead or behind, it starts again from where the player is. */
const LOST_TILES = 24;
const MAX_ELAPSED_TICKS = seconds(0.25);

/** One tick of the run. */
export interface RoutePoint {
  readonly at: Vec2;
  /** The point that its hook holds. */
  readonly anchor: Vec2 | undefined;
  /** The last checkpoint before it. */
  readonly passed: number;
  /** Its distance from the start along the route, in tiles. */
  readonly along: number;
}

export interface Guide {
  /** It grows by a whole leg at a time, so it never shows an attempt that ended in the water. */
  readonly route: RoutePoint[];
  /** The run, until the bot has finished or given up. */
  run: { readonly world: World; readonly bot: Bot; readonly leg: RoutePoint[] } | null;
  /** The ghost's place, as a fractional index into the route. */
  ghost: number;
  ghostTick: number;
}

export function createGuide(match: World): Guide {
  const world = cloneWorld(match);
  for (const { id } of [...all(world, SEAT)]) applyCommand(RULES, world, { type: 'leave', seat: id });
  applyCommand(RULES, world, { type: 'join', seat: 0 });
  const run = { world, bot: createBot(0, 3, createRandom(1)), leg: [] };
  return { route: [], run, ghost: 0, ghostTick: match.tick };
}

/** Call it once a frame, with the last checkpoint that the player has passed. */
export function extendRoute(guide: Guide, playerPassed: number): void {
  const isAwaited = (guide.route.at(-1)?.passed ?? -1) < playerPassed;
  const ticks = isAwaited ? TICKS_PER_FRAME.hurried : TICKS_PER_FRAME.usual;
  for (let tick = 0; tick < ticks && guide.run; tick++) {
    const { world, bot, leg } = guide.run;
    const racer = only(world, RACER);
    const { passed } = racer;
    step(RULES, world, [{ type: 'input', seat: 0, input: bot(world) }], 'replica');
    const ball = ballOf(world, 0);
    if (!ball || isInBubble(ball)) leg.length = 0;
    else {
      const [at, rope, last] = [positionOf(ball), find(world, ROPE, 0), leg.at(-1) ?? guide.route.at(-1)];
      const anchor = rope && hookedPoint(world, ROPE_SPEC, rope);
      leg.push({ at, anchor, passed, along: last ? last.along + distance(last.at, at) : 0 });
    }
    if (racer.passed > passed) guide.route.push(...leg.splice(0));
    const givesUp = world.tick - Math.max(racer.startedAt, racer.passedAt) > STRAGGLER_TICKS;
    if (givesUp || hasFinished(world, racer)) guide.run = null;
  }
}

/** The index of the route's nearest point on a racer's own leg, or -1 while that leg is not known. */
export function placeOnRoute({ route }: Guide, at: Vec2, passed: number): number {
  let [nearest, least] = [-1, Infinity];
  route.forEach((point, index) => {
    const gap = point.passed === passed ? distance(point.at, at) : Infinity;
    if (gap < least) [nearest, least] = [index, gap];
  });
  return nearest;
}

/** Moves the ghost on to this tick. `place` is the player's, from `placeOnRoute`. */
export function moveGhost(guide: Guide, place: number, tick: number): void {
  const { route } = guide;
  const elapsed = clamp(tick - guide.ghostTick, 0, MAX_ELAPSED_TICKS);
  const lead = route[Math.floor(guide.ghost)].along - route[place].along;
  const pace = GHOST_PACE * clamp((LEAD_TILES - lead) / SLOWING_TILES, 0, 1);
  guide.ghost =
    Math.abs(lead) > LOST_TILES ? place : Math.min(route.length - 1, guide.ghost + pace * elapsed);
  guide.ghostTick = tick;
}
