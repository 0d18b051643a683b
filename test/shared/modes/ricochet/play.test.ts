import { describe, expect, test } from 'vitest';
import { cellsApart } from '../../../../shared/engine/math/vec2.ts';
import { playBots } from '../../../../shared/engine/mode/match.ts';
import { Button } from '../../../../shared/engine/world/input.ts';
import { step } from '../../../../shared/engine/world/step.ts';
import { RICOCHET } from '../../../../shared/modes/ricochet/mode.ts';
import { RoundStage } from '../../../../shared/modes/ricochet/state.ts';
import { setTile, Tile, tileAt } from '../../../../shared/physics/grid/tiles.ts';
import { createMasher } from '../../../support/mash.ts';
import { worldOf } from '../../../support/worlds.ts';

const { rules } = RICOCHET;
const point = (seat, x, y) => ({ type: 'input', seat, input: { buttons: Button.Point, aimX: x, aimY: y } });
const press = (seat, buttons) => ({ type: 'input', seat, input: { buttons, aimX: 0, aimY: 0 } });

/** An empty 19x13 board, with the ball and the blocks where the test wants them. */
function scene({ style = 'versus', ball = {}, blocks, seed = 1 }) {
  const map = { ...RICOCHET.maps[1].make(0), settings: {} };
  const world = worldOf(RICOCHET, { seed, map, players: blocks.length, options: { style } });
  Object.assign(world.tables.ball[0], { dx: 1, dy: 1, movedAt: -7 }, ball);
  for (const [seat, [x, y]] of blocks.entries()) Object.assign(world.tables.block[seat], { x, y });
  return world;
}

function run(world, ticks, commands = []) {
  const events = [];
  for (let tick = 0; tick < ticks; tick++) {
    step(rules, world, tick === 0 ? commands : []);
    events.push(...world.events.map(({ name }) => name));
  }
  return events;
}

const PARKED = { movedAt: 10_000, hauntedSince: 10_000 };

describe('a block', () => {
  test('crosses a cell in 2 ticks, and finds its way round a wall', () => {
    const world = scene({
      ball: PARKED,
      blocks: [
        [3, 3],
        [15, 9],
      ],
    });
    run(world, 10, [point(0, 12, 3)]);
    expect(world.tables.block[0]).toMatchObject({ x: 8, y: 3 });
    for (let y = 1; y <= 5; y++) setTile(world, { x: 10, y }, Tile.Stone);
    run(world, 20);
    expect(world.tables.block[0]).toMatchObject({ x: 12, y: 3 });
  });

  test('moves one cell for a tap, and on while a key is held', () => {
    const world = scene({
      ball: PARKED,
      blocks: [
        [3, 3],
        [15, 9],
      ],
    });
    run(world, 4, [press(0, Button.Right)]);
    run(world, 20, [press(0, 0)]);
    expect(world.tables.block[0].x).toBe(4);
    run(world, 21, [press(0, Button.Right)]);
    expect(world.tables.block[0].x).toBe(10);
  });

  test('is never faster than that, and never in an occupied cell, whatever is pressed', () => {
    const world = worldOf(RICOCHET, { players: 8, map: 'shed' });
    const mashers = world.tables.seat.map(({ id }) => createMasher(id));
    const history = [];
    while (world.tick < 1500) {
      history.unshift(structuredClone(world.tables.block));
      step(
        rules,
        world,
        mashers.map((mash, seat) => ({ type: 'input', seat, input: mash() })),
      );
      const { block: blocks, ball } = world.tables;
      expect(new Set([...blocks, ...ball].map(({ x, y }) => `${x},${y}`)).size).toBe(9);
      expect(blocks.filter((block) => tileAt(world, block) !== Tile.Empty)).toEqual([]);
      const earlier = history[1] ?? history[0];
      expect(
        blocks.filter(
          (block) =>
            block.placedAt === earlier[block.id].placedAt && cellsApart(block, earlier[block.id]) > 1,
        ),
      ).toEqual([]);
    }
  });
});

test('no seat is favoured when two want one cell, or touch the ball together', () => {
  let [cells, touches] = [0, 0];
  for (let seed = 0; seed < 400; seed++) {
    const world = scene({
      seed,
      ball: PARKED,
      blocks: [
        [3, 3],
        [5, 3],
      ],
    });
    run(world, 1, [point(0, 4, 3), point(1, 4, 3)]);
    cells += world.tables.block[0].x === 4 ? 1 : 0;
    const pincer = scene({
      seed,
      blocks: [
        [10, 6],
        [9, 7],
      ],
    });
    run(pincer, 1);
    touches += pincer.tables.ball[0].owner === 0 ? 1 : 0;
  }
  expect(Math.abs(cells - 200)).toBeLessThan(30);
  expect(Math.abs(touches - 200)).toBeLessThan(30);
});

function wallIn(world) {
  const { x, y } = world.tables.ball[0];
  for (const dx of [-1, 0, 1])
    for (const dy of [-1, 0, 1]) if (dx || dy) setTile(world, { x: x + dx, y: y + dy }, Tile.Stone);
}

describe('Versus', () => {
  test('the last touch scores the corner, which goes out whole and relights', () => {
    const world = scene({
      ball: { x: 15, y: 11, dx: -1, dy: 1 },
      blocks: [
        [3, 3],
        [14, 11],
      ],
    });
    expect(run(world, 10)).toEqual(['touch', 'bounce', 'collect', 'score']);
    expect(world.tables.seat.map(({ score }) => score)).toEqual([0, 1]);
    Object.assign(world.tables.ball[0], { x: 9, y: 6 }, PARKED);
    const targets = () => world.layers.tiles.cells.filter((tile) => tile === Tile.Target).length;
    expect(targets()).toBe(12);
    expect(run(world, 600)).toEqual(['relight']);
    expect(targets()).toBe(16);
  });

  test('a trapped ball blasts itself free', () => {
    const world = scene({
      blocks: [
        [3, 3],
        [11, 6],
      ],
    });
    wallIn(world);
    expect(run(world, 240)).toContain('blast');
    expect(world.layers.tiles.cells).not.toContain(Tile.Stone);
    expect(world.tables.block[1]).not.toMatchObject({ x: 11, y: 6 });
  });

  test('a tie plays on until someone leads', () => {
    const world = scene({
      ball: PARKED,
      blocks: [
        [3, 3],
        [15, 9],
      ],
    });
    run(world, 7300);
    expect(RICOCHET.outcome(world)).toBeNull();
    world.tables.seat[1].score = 1;
    expect(RICOCHET.outcome(world)).toEqual({
      winners: [1],
      isDraw: false,
      detail: 'Each corner went to whoever touched the ball last. It ended 1 to 0 in overtime.',
    });
  });
});

describe('Together', () => {
  test('a trapped ball is rescued three times, and then the run is lost', () => {
    const world = scene({ style: 'together', blocks: [[3, 3]] });
    let blasts = 0;
    while (!RICOCHET.outcome(world)) {
      wallIn(world);
      blasts += run(world, 1).includes('blast') ? 1 : 0;
    }
    expect([blasts, RICOCHET.outcome(world).title]).toEqual([3, 'The ball is walled in']);
  });

  test('boards come from the seed, and get harder', () => {
    const boardOf = (seed) => worldOf(RICOCHET, { seed, players: 1 }).layers.tiles.cells;
    expect(boardOf(1)).toEqual(boardOf(1));
    expect(boardOf(1)).not.toEqual(boardOf(2));
    const world = worldOf(RICOCHET, { players: 1 });
    const blocks = () =>
      world.layers.tiles.cells.filter((tile) => tile === Tile.Crate || tile === Tile.Stone).length;
    const first = blocks();
    while (!RICOCHET.outcome(world)) {
      for (const corner of world.tables.corner) corner.isLit = 0;
      run(world, 1);
    }
    expect(RICOCHET.outcome(world).winners).toEqual([0]);
    expect(blocks()).toBeGreaterThan(first * 1.5);
  });

  function shareCleared(playerOf) {
    let cleared = 0;
    for (let seed = 0; seed < 50; seed++) {
      const world = worldOf(RICOCHET, { seed, players: 1, options: { style: 'together' } });
      const playTick = playerOf(world);
      while (world.tables.round[0].stage === RoundStage.Playing) playTick();
      cleared += world.tables.round[0].stage === RoundStage.Cleared ? 1 : 0;
    }
    return cleared / 50;
  }

  test('the strongest bot clears the first board on at least 80% of seeds, and an idle player on at most 10%', {
    tags: 'slow',
  }, () => {
    expect(shareCleared((world) => playBots(RICOCHET, world, () => 3))).toBeGreaterThanOrEqual(0.8);
    expect(shareCleared((world) => () => step(rules, world, []))).toBeLessThanOrEqual(0.1);
  });
});

test('a stronger bot beats a weaker one', { tags: 'slow' }, () => {
  const totals = [0, 0, 0];
  for (let seed = 0; seed < 3; seed++) {
    const world = worldOf(RICOCHET, { seed, players: 3 });
    const playTick = playBots(RICOCHET, world, (seat) => seat + 1);
    while (!RICOCHET.outcome(world)) playTick();
    for (const { id, score } of world.tables.seat) totals[id] += score;
  }
  expect(totals[0]).toBeLessThan(totals[1]);
  expect(totals[1]).toBeLessThan(totals[2]);
});

test.each(RICOCHET.maps)(
  'the map $id passes its own checks, and fails them with a blocked corner',
  ({ make }) => {
    const map = make(1);
    expect(RICOCHET.customMaps.check(map)).toEqual([]);
    expect(
      RICOCHET.customMaps.check({ ...map, rows: map.rows.with(0, `#${map.rows[0].slice(1)}`) }),
    ).toMatchObject([{ at: { x: 0, y: 0 } }]);
  },
);
