// Tag is the example that docs/writing-a-mode.md walks through. It is not in the list of modes.
import { positionOf, setPosition } from '../../engine/math/fixed.ts';
import { pick } from '../../engine/math/random.ts';
import { clamp } from '../../engine/math/scalar.ts';
import { addScaled, distance, normalize, vec } from '../../engine/math/vec2.ts';
import { all, defineKind, field, find, remove, SEAT, spawn } from '../../engine/world/entities.ts';
import { defineEvent, emit } from '../../engine/world/events.ts';
import { directionOf } from '../../engine/world/input.ts';
import { defineLaw, defineRules, type Rules } from '../../engine/world/rules.ts';
import { seconds, TICK_SECONDS } from '../../engine/world/units.ts';

export const RADIUS_TILES = 0.5;

/** A runner's id is its seat. */
export const RUNNER = defineKind(
  'runner',
  { x: field.predicted(1), y: field.predicted(1), isIt: field.predicted(), frozenUntil: field.predicted() },
  (runner) => ({ ...positionOf(runner), owner: runner.id }),
);
export const TAGGED = defineEvent('tagged', 'predicted');

const RUN_LAW = defineLaw('run', 'predicted', [RUNNER], (world) => {
  const inside = (at: number, size: number): number => clamp(at, RADIUS_TILES, size - RADIUS_TILES);
  for (const runner of all(world, RUNNER).filter(({ frozenUntil }) => world.tick >= frozenUntil)) {
    const direction = normalize(directionOf(find(world, SEAT, runner.id)?.buttons ?? 0));
    const to = addScaled(positionOf(runner), direction, (runner.isIt ? 8 : 7) * TICK_SECONDS);
    setPosition(runner, vec(inside(to.x, world.width), inside(to.y, world.height)));
  }
});

const TAG_LAW = defineLaw('tag', 'predicted', [RUNNER, TAGGED], (world, random) => {
  const runners = all(world, RUNNER);
  const it = runners.find(({ isIt }) => isIt);
  if (it && world.tick < it.frozenUntil) return;
  const next = it
    ? runners.find((other) => other !== it && distance(positionOf(other), positionOf(it)) < 2 * RADIUS_TILES)
    : pick(random, runners);
  if (!next) return;
  for (const runner of runners) runner.isIt = Number(runner === next);
  next.frozenUntil = world.tick + seconds(1);
  emit(world, TAGGED, positionOf(next), { subject: next.id, seat: next.id });
});

const SCORE_LAW = defineLaw('score', 'shown', [RUNNER], (world) => {
  if (world.tick % seconds(1) !== 0) return;
  for (const seat of all(world, SEAT)) if (!find(world, RUNNER, seat.id)?.isIt) seat.score++;
});

export const RULES: Rules = defineRules({
  name: 'tag',
  version: 1,
  laws: [RUN_LAW, TAG_LAW, SCORE_LAW],
  join: (world, { id }) => setPosition(spawn(world, RUNNER, { id }), vec(3 + 6 * (id % 4), id < 4 ? 3 : 11)),
  leave: (world, { id }) => remove(world, RUNNER, id),
});
