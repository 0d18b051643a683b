import { expect, test } from 'vitest';
import { emptyWorld } from '../../../shared/engine/mode/match.ts';
import { CHUNK_TILES, defineLayer } from '../../../shared/engine/world/layer.ts';
import { defineRules } from '../../../shared/engine/world/rules.ts';
import { createGroup } from '../../support/simulated-group.ts';
import { DUEL } from '../../support/tiny-modes.ts';

const GROUND = defineLayer('ground', 'shown', { streamed: true });
const HOMES = [0, 8 * CHUNK_TILES];
const rules = defineRules({
  ...{ name: 'duel', version: 1, laws: [], needs: [GROUND], join() {}, leave() {} },
  areasOfInterest: (_world, seat) => [{ x: HOMES[seat] ?? 0, y: 0, width: 1, height: 1 }],
});

/** Each seat is sent one chunk of a long strip, far from the other's. */
const STRIP = {
  ...DUEL,
  rules,
  build(setup) {
    const world = emptyWorld(rules, setup, { width: 9 * CHUNK_TILES, height: CHUNK_TILES });
    world.layers.ground.cells.fill(7);
    return world;
  },
};

const homesSeen = ({ session }) =>
  HOMES.map((x) => session.replica.reader.world.layers.ground.cells[x] === 7);

test('in a streamed world a spectator is sent what the followed seat sees, and a player only their own', async () => {
  const group = await createGroup(['Ann', 'Bob', 'Cy'], {}, { modes: [STRIP] });
  const [ann, , cy] = group.people;
  await group.start();
  expect(homesSeen(cy)).toEqual([true, false]);
  for (const person of [ann, cy]) await person.ask({ type: 'follow', seat: 1 });
  expect([homesSeen(ann), homesSeen(cy)[1]]).toEqual([[true, false], true]);
});
