import { expect, test } from 'vitest';
import { createGuide, extendRoute, moveGhost, placeOnRoute } from '../../../../client/modes/swing/guide.ts';
import { positionOf } from '../../../../shared/engine/math/fixed.ts';
import { distance } from '../../../../shared/engine/math/vec2.ts';
import { all } from '../../../../shared/engine/world/entities.ts';
import { saveHash } from '../../../../shared/engine/world/world.ts';
import { route } from '../../../../shared/modes/swing/map-parts.ts';
import { SWING } from '../../../../shared/modes/swing/mode.ts';
import { CHECKPOINT, CHECKPOINT_GRACE_TILES, isInHoop } from '../../../../shared/modes/swing/state.ts';
import { blankTerrain, box, fill } from '../../../../shared/physics/terrain/paint.ts';
import { worldOf } from '../../../support/worlds.ts';

function guideOf(world) {
  const guide = createGuide(world);
  while (guide.run) extendRoute(guide, 0);
  return guide;
}

test.each(SWING.maps)(
  'the route of $name passes every hoop, and leaves the match alone',
  { tags: 'slow' },
  ({ id }) => {
    const world = worldOf(SWING, { players: 4, map: id });
    const hash = saveHash(world);
    const { route } = guideOf(world);
    for (const hoop of all(world, CHECKPOINT).slice(1)) {
      const { at } = route.findLast(({ passed }) => passed === hoop.id - 1);
      expect(isInHoop(hoop, at, CHECKPOINT_GRACE_TILES)).toBe(true);
    }
    expect(saveHash(world)).toBe(hash);
  },
);

test('where the bot cannot go on, the route ends at its last checkpoint', () => {
  const canvas = blankTerrain(64, 40);
  fill(canvas, box(0, 0, 64, 2), box(0, 20, 64, 20), box(40, 0, 4, 40));
  const things = route([10, 12], [30, 12], [55, 12]);
  const world = worldOf(SWING, { players: 1, map: { ...canvas, rows: [], things, settings: {} } });
  const guide = guideOf(world);
  expect(guide.route.at(-1).at.x).toBeCloseTo(29.5, 0);
  expect(placeOnRoute(guide, things[1], 1)).toBe(-1);
});

test('the ghost waits within sight, is slower than the bot, and comes back for a player who was sent back', () => {
  const world = worldOf(SWING, { players: 1 });
  const guide = guideOf(world);
  const start = positionOf(all(world, CHECKPOINT)[0]);
  const gap = () => distance(guide.route[Math.floor(guide.ghost)].at, start);
  let tick = 0;
  const follow = (ticks, placeOf) => {
    for (const end = tick + ticks; tick < end; ) moveGhost(guide, placeOf(), ++tick);
  };
  follow(600, () => 0);
  expect(gap()).toBeGreaterThan(8);
  expect(gap()).toBeLessThan(16);

  const waitedAt = guide.ghost;
  follow(200, () => Math.floor(guide.ghost));
  expect(guide.ghost - waitedAt).toBeCloseTo(130);
  follow(1, () => 0);
  expect(gap()).toBeLessThan(4);
});
