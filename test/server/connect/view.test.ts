import { expect, test } from 'vitest';
import { createView } from '../../../server/connect/view.ts';
import { cloneWorld, saveHash } from '../../../shared/engine/world/world.ts';
import { MODES } from '../../../shared/modes/index.ts';
import { maskBit, maskIndex } from '../../../shared/physics/terrain/mask.ts';
import { worldOf } from '../../support/worlds.ts';

const viewOf = (name) => {
  const mode = MODES.find(({ rules }) => rules.name === name);
  const world = worldOf(mode);
  return {
    world,
    view: createView(mode.rules.kinds, world, 1, Object.assign(cloneWorld(world), { tick: -5 })),
  };
};

test('a view shows every part that is sent, and no private one', () => {
  const hidden = [];
  for (const { rules } of MODES) {
    const { world, view } = viewOf(rules.name);
    for (const { name, visibility } of world.schema.layers) {
      expect([name, view.cell(name, 1, 1) === undefined]).toEqual([name, visibility === 'private']);
      if (visibility === 'private') hidden.push(name);
    }
    for (const { name, fields } of world.schema.tables) {
      const sent = fields.filter(({ visibility }) => visibility !== 'private').map((field) => field.name);
      const entities = view.entities(name).map(({ pose, ...rest }) => Object.keys(rest));
      expect(entities).toEqual(sent.length > 0 ? world.tables[name].map(() => ['id', ...sent]) : []);
      if (sent.length < fields.length && world.tables[name].length > 0) hidden.push(name);
    }
  }
  expect(hidden).toEqual(expect.arrayContaining(['burntSteps', 'creature']));
});

test('entities are copies, with a pose in tiles', () => {
  const { world, view } = viewOf('ricochet');
  const hash = saveHash(world);
  const [ball] = view.entities('ball');
  expect(ball.pose).toEqual({ x: ball.x + 0.5, y: ball.y + 0.5, life: ball.servedAt });
  expect(view.entities('seat')[0]).not.toHaveProperty('pose');
  ball.x++;
  expect(saveHash(world)).toBe(hash);
  expect(view).toMatchObject({
    mode: 'ricochet',
    tick: 0,
    seat: 1,
    width: world.width,
    confirmed: { tick: -5, seat: 1 },
  });
});

test('what a mode lacks, and what lies off the map, is empty', () => {
  const { view } = viewOf('ricochet');
  expect([view.entities('gnome'), view.entities('constructor')]).toEqual([[], []]);
  const cells = [
    view.cell('terrain', 1, 1),
    view.cell('tiles', -1, 1),
    view.cell('tiles', view.width, 1),
    view.cell('tiles', Number.NaN, 1),
  ];
  expect(cells).toEqual([undefined, undefined, undefined, undefined]);
});

test('the terrain can be read to the pixel', () => {
  const { world, view } = viewOf('archery');
  const x = 20.3;
  const column = Array.from({ length: world.height * 16 }, (_, pixelY) => pixelY);
  const seen = column.map((pixelY) => (view.cell('terrain', x, pixelY / 16) >> Math.floor((x % 1) * 16)) & 1);
  const pixelX = Math.floor(x * 16);
  expect(seen).toEqual(
    column.map((pixelY) =>
      Math.sign(world.layers.terrain.cells[maskIndex(world.width, pixelX, pixelY)] & maskBit(pixelX)),
    ),
  );
  expect(new Set(seen).size).toBe(2);
});
