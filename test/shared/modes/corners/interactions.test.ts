import { describe, expect, test } from 'vitest';
import { vec } from '../../../../shared/engine/math/vec2.ts';
import { Button } from '../../../../shared/engine/world/input.ts';
import { arenaBoard } from '../../../../shared/modes/corners/arena.ts';
import { aimAlong, blocksOf } from '../../../../shared/modes/corners/blocks.ts';
import { COMBUSTION } from '../../../../shared/modes/corners/fire.ts';
import { arrowsLeft } from '../../../../shared/modes/corners/players.ts';
import { KnockbackCause, KnockoutCause } from '../../../../shared/modes/corners/state.ts';
import { ARROW_RETURN_TICKS, BLOCK_COOLDOWN_TICKS, GUST } from '../../../../shared/modes/corners/tuning.ts';
import { gustAt } from '../../../../shared/modes/corners/wind.ts';
import { Hook } from '../../../../shared/physics/bodies/rope.ts';
import { ignite } from '../../../../shared/physics/fire/flames.ts';
import { triggerBomb } from '../../../../shared/physics/grid/falling.ts';
import { Tile } from '../../../../shared/physics/grid/tiles.ts';
import { isSolidAt } from '../../../../shared/physics/terrain/collision.ts';
import { box } from '../../../../shared/physics/terrain/paint.ts';
import { createScene } from './scene.ts';

const light = ({ world }, x, y) => ignite(COMBUSTION.stateOf(world), vec(x, y));
const blockOf = ({ world }, seat) => blocksOf(world).find((block) => block.seat === seat);

/** Skips to the tick at which the first gust is in full force, and returns its direction. */
function skipToGust({ world }) {
  while (gustAt(world.setup, world.tick)?.strength !== 1) world.tick++;
  return gustAt(world.setup, world.tick).direction;
}

describe('the ball', () => {
  test('moves diagonally, and bounces off walls and terrain', () => {
    const scene = createScene({ shapes: [box(10, 12, 10, 2)] });
    scene.roll(10, 8, 1, 1);
    scene.run(8 * 5);
    expect(scene.ball()).toMatchObject({ x: 15, y: 9, dx: 1, dy: -1 });
    scene.run(8 * 9);
    expect(scene.ball()).toMatchObject({ x: 24, y: 2, dx: 1, dy: 1 });
  });

  test('pushes a crate, and a jammed crate turns to stone', () => {
    const scene = createScene({
      cells: [
        [12, 8, 'x'],
        [20, 8, 'x'],
        [21, 9, '#'],
      ],
    });
    scene.roll(11, 7, 1, 1);
    scene.run(8);
    expect([scene.tile(12, 8), scene.tile(13, 9)]).toEqual([Tile.Empty, Tile.Crate]);
    scene.roll(19, 7, 1, 1);
    scene.run(8);
    expect(scene.tile(20, 8)).toBe(Tile.Stone);
  });

  test('knocks back a rival of its owner, and passes through its own team', () => {
    for (const [owner, knocks] of [
      [0, 1],
      [1, 0],
    ]) {
      const scene = createScene();
      scene.roll(23, 16, 1, 1, owner);
      scene.hold(1, 0, aimAlong(vec(1, -0.2)));
      scene.run(30);
      expect(scene.seen('knocked').filter(({ value }) => value === KnockbackCause.Ball)).toHaveLength(knocks);
    }
  });

  test('collects hearts for its owner, sets off bombs and swings obstacles', () => {
    const scene = createScene({
      cells: [
        [10, 8, 'v'],
        [10, 9, '#'],
        [20, 8, '*'],
        [20, 9, '#'],
      ],
      things: [['spinner', 12, 13]],
    });
    scene.roll(9, 7, 1, 1, 1);
    scene.run(16);
    expect(scene.hearts()).toEqual([0, 1]);
    scene.roll(19, 8, 1, -1);
    expect(scene.until('exploded', 40)).toMatchObject({ x: 20.5, y: 8.5 });
    scene.roll(11, 11, 1, 1);
    scene.run(32);
    expect(scene.world.tables.body[0].spin).toBeGreaterThan(0);
  });

  test('is served again once it has been trapped for three seconds', () => {
    const scene = createScene({
      cells: [
        [9, 9, '###'],
        [9, 10, '#.#'],
        [9, 11, '###'],
      ],
    });
    scene.roll(10, 10, 1, 1);
    expect(scene.until('served').tick).toBeLessThan(200);
    expect(scene.ball()).toMatchObject({ x: 16, y: 2 });
  });
});

describe('the block', () => {
  test('floats within three tiles of its gnome, and stays out of walls', () => {
    const scene = createScene({ cells: [[3, 18, '#']] });
    const cellFor = (x, y) => {
      scene.blockAt(0, x, y);
      scene.run(1);
      return blockOf(scene, 0);
    };
    expect(cellFor(8, 17)).toMatchObject({ x: 8, y: 17 });
    expect(cellFor(20, 18)).toMatchObject({ x: 9, y: 18 });
    expect(cellFor(1, 18)).toMatchObject({ x: 4, y: 18 });
  });

  test('turns the ball and claims it from the last owner, and is then gone for a moment', () => {
    const scene = createScene();
    scene.blockAt(0, 8, 16);
    scene.roll(11, 14, -1, 1, 1);
    expect(scene.until('touch').seat).toBe(0);
    expect(scene.ball()).toMatchObject({ owner: 0, dx: 1, dy: 1 });
    expect(blockOf(scene, 0)).toBeUndefined();
    scene.run(BLOCK_COOLDOWN_TICKS);
    expect(blockOf(scene, 0)).toBeDefined();
  });

  test('is taken away while the bow is drawn, so the ball goes by', () => {
    const scene = createScene();
    scene.hold(0, Button.Primary, { aimX: 8, aimY: -7 });
    scene.roll(11, 14, -1, 1, 1);
    scene.run(8 * 4);
    expect(scene.ball()).toMatchObject({ x: 7, y: 18, owner: 1 });
  });

  test('stops a rival’s arrow', () => {
    const scene = createScene();
    scene.place(1, 14.5);
    scene.blockAt(1, 12, 18);
    scene.shoot(0, 1, 0);
    expect(scene.until('parried').seat).toBe(1);
    scene.run(60);
    expect(scene.seen('knocked')).toEqual([]);
  });
});

describe('the bow', () => {
  test('has three arrows, which are picked up again or come back in time', () => {
    const scene = createScene();
    for (const x of [0.5, -0.5, 0.2, 0.1]) scene.shoot(0, x, -1);
    expect([scene.seen('shot').length, arrowsLeft(scene.world, 0)]).toEqual([3, 0]);
    const [first] = scene.seen('stuck');
    scene.place(0, first.x, first.y + 1);
    scene.run(4);
    expect(arrowsLeft(scene.world, 0)).toBe(1);
    scene.run(ARROW_RETURN_TICKS);
    expect(arrowsLeft(scene.world, 0)).toBe(3);
  });

  test('knocks a rival back, and passes through a team-mate', () => {
    const scene = createScene({ players: 4 });
    scene.place(2, 9.5);
    scene.place(1, 13.5);
    scene.shoot(0, 1, -0.02);
    expect(scene.until('knocked')).toMatchObject({ subject: 1, seat: 0, value: KnockbackCause.Arrow });
    scene.run(40);
    expect(scene.at(1).x).toBeGreaterThan(18);
    expect(scene.seen('knockout')).toEqual([]);
  });

  test('chips terrain', () => {
    const scene = createScene({ shapes: [box(10, 10, 4, 9)] });
    scene.shoot(0, 1, -0.5);
    const hit = scene.until('stuck');
    expect([hit.x, hit.x + 0.5].map((x) => isSolidAt(scene.world, vec(x + 0.03, hit.y)))).toEqual([
      false,
      true,
    ]);
  });

  test('spins an obstacle', () => {
    const scene = createScene({ things: [['spinner', 5, 12]] });
    scene.shoot(0, 0, -1);
    scene.until('stuck');
    expect(scene.world.tables.body[0].spin).toBeLessThan(0);
  });

  test('sets off a bomb', () => {
    const scene = createScene({ cells: [[14, 18, '*']] });
    scene.shoot(0, 1, -0.02);
    expect(scene.until('exploded', 40)).toMatchObject({ x: 14.5, y: 18.5 });
  });

  test.each([
    ['a torch', { things: [['torch', 9, 17]] }],
    ['burning wood', { cells: [[9, 17, '=']] }],
  ])('catches fire in %s, and then knocks a rival out', (_, plan) => {
    const scene = createScene(plan);
    scene.place(1, 14.5);
    light(scene, 9, 17);
    scene.shoot(0, 1, 0);
    expect(scene.until('knockout')).toMatchObject({ subject: 1, seat: 0, value: KnockoutCause.FireArrow });
  });

  test('lights the wood that it hits only when it burns', () => {
    for (const things of [[], [['torch', 9, 17]]]) {
      const scene = createScene({ cells: [[13, 18, 'x']], things });
      scene.shoot(0, 1, 0);
      scene.run(30);
      expect(scene.seen('caughtFire')).toHaveLength(things.length);
    }
  });
});

describe('the bungee', () => {
  const throwAt = (scene, x, y) => {
    scene.hold(0, Button.Secondary, aimAlong(vec(x, y)));
    return scene.until('ropeCaught', 10).value;
  };

  test('holds terrain, and lifts a gnome faster than the ball climbs', () => {
    const scene = createScene({ shapes: [box(4, 1, 6, 1)] });
    expect(throwAt(scene, 0, -1)).toBe(Hook.Ground);
    scene.run(60);
    expect(18.25 - scene.at(0).y).toBeGreaterThan(1.5 * (60 / 8));
  });

  test('holds an obstacle, and pulls on it', () => {
    const scene = createScene({ things: [['star', 11, 10]] });
    const [star] = scene.world.tables.body;
    const { x } = star;
    expect(throwAt(scene, 5, -7.75)).toBe(Hook.Body);
    scene.run(20);
    expect(star.x).toBeLessThan(x);
  });

  test('holds another gnome, and drags the two together', () => {
    const scene = createScene();
    scene.place(1, 18.5);
    expect(throwAt(scene, 1, 0)).toBe(Hook.Rival);
    scene.run(45);
    expect(scene.at(1).x).toBeLessThan(17);
    expect(scene.at(0).x).toBeGreaterThan(8);
  });

  test('slips from the hand of a gnome that is knocked', () => {
    const scene = createScene();
    throwAt(scene, 0, -1);
    scene.gnome(0).dazedUntil = scene.world.tick + 20;
    scene.run(1);
    expect(scene.world.tables.rope).toEqual([]);
  });
});

describe('fire', () => {
  test('spreads along timber and eats it, and the rock that it held up falls', () => {
    const scene = createScene({
      cells: [
        [15, 7, 'o'],
        [12, 8, '====='],
      ],
    });
    light(scene, 12, 8);
    expect(scene.until('thud')).toMatchObject({ x: 15.5, y: 18.5, value: Tile.Rock });
    scene.run(240);
    expect([12, 13, 14, 15, 16].map((x) => scene.tile(x, 8))).toEqual(Array(5).fill(Tile.Empty));
    expect(scene.world.tables.blaze).toEqual([]);
  });

  test('eats a crate, sets off a bomb beside it, and makes a gnome on it leap', () => {
    const scene = createScene({
      cells: [
        [15, 18, 'x*'],
        [6, 10, 'x'],
      ],
    });
    scene.place(0, 6.5, 9.25);
    light(scene, 15, 18);
    light(scene, 6, 10);
    scene.run(360);
    expect(scene.seen('exploded')).toHaveLength(1);
    expect(scene.seen('knocked')[0]).toMatchObject({ subject: 0, value: KnockbackCause.Flame });
    expect(scene.tile(6, 10)).toBe(Tile.Empty);
  });
});

describe('a gust', () => {
  test('is announced before it blows, and blows each way in turn', () => {
    const { setup } = createScene().world;
    const gusts = Array.from({ length: 2 * GUST.everyTicks }, (_, tick) => gustAt(setup, tick));
    const [announced, blows] = [gusts.findIndex(Boolean), gusts.findIndex((gust) => gust?.strength > 0)];
    expect(blows - announced).toBeGreaterThanOrEqual(GUST.warningTicks);
    expect(gusts[blows + GUST.everyTicks].direction).toBe(-gusts[blows].direction);
  });

  test('bends an arrow', () => {
    const scene = createScene();
    const direction = skipToGust(scene);
    scene.shoot(0, 0, -1);
    expect((scene.until('stuck').x - 6.5) * direction).toBeGreaterThan(0.7);
  });

  test('carries a torch’s flame downwind only', () => {
    const scene = createScene({ cells: [[11, 10, 'x.......x']], things: [['torch', 15, 10]] });
    scene.run(120);
    expect(scene.seen('caughtFire')).toEqual([]);
    const direction = skipToGust(scene);
    scene.run(120);
    expect(scene.seen('caughtFire').map(({ x }) => x)).toEqual([15.5 + 4 * direction]);
  });

  test('carries burning wood’s flames over a gap that they do not cross in still air', () => {
    const crossings = (isGusty) => {
      const scene = createScene({ cells: [8, 9, 10, 11, 12].map((y) => [10, y, '==..===..==']) });
      const direction = isGusty ? skipToGust(scene) : 0;
      light(scene, 15, 10);
      scene.run(300);
      const sides = scene.seen('caughtFire').filter(({ x }) => Math.abs(x - 15.5) > 2);
      return { direction, sides: [...new Set(sides.map(({ x }) => Math.sign(x - 15.5)))] };
    };
    const gusty = crossings(true);
    expect(gusty.sides).toEqual([gusty.direction]);
    expect(crossings(false).sides).toEqual([]);
  });
});

describe('rocks, hearts and bombs', () => {
  test('fall, roll off what is round, and rest on terrain', () => {
    const scene = createScene({
      cells: [
        [12, 5, 'o'],
        [12, 18, '%'],
        [18, 5, 'v*'],
      ],
      shapes: [box(17, 12, 4, 1)],
    });
    scene.run(120);
    expect([scene.tile(11, 18), scene.tile(18, 11), scene.tile(19, 11)]).toEqual([
      Tile.Rock,
      Tile.Heart,
      Tile.Bomb,
    ]);
  });

  test('a falling rock knocks a gnome out, and one at rest can be leant on', () => {
    const scene = createScene({
      cells: [
        [6, 5, 'o'],
        [23, 18, 'o'],
      ],
    });
    scene.hold(1, Button.Left);
    scene.run(120);
    expect(scene.seen('knockout')).toMatchObject([{ subject: 0, value: KnockoutCause.Rock }]);
  });

  test('a gnome collects a heart', () => {
    const scene = createScene({ cells: [[6, 12, 'v']] });
    scene.until('scored');
    expect([scene.hearts(), scene.tile(6, 17)]).toEqual([[1, 0], Tile.Empty]);
  });

  test('a blast clears stone, craters terrain, throws bodies and gnomes, and lights fires', () => {
    const scene = createScene({
      cells: [
        [13, 16, '%.*..x'],
        [15, 15, '#'],
      ],
      shapes: [box(13, 17, 5, 2)],
      things: [['star', 12, 12]],
    });
    scene.place(0, 16.5, 16.25);
    scene.place(1, 20);
    triggerBomb(arenaBoard(scene.world), vec(15, 16));
    scene.until('exploded');
    expect([scene.tile(13, 16), scene.tile(15, 15)]).toEqual([Tile.Empty, Tile.Metal]);
    expect([18.5, 18.95].map((y) => isSolidAt(scene.world, vec(14.5, y)))).toEqual([false, true]);
    expect(scene.world.tables.body[0].vx).toBeLessThan(0);
    expect(scene.gnome(1).vx).toBeGreaterThan(0);
    expect(scene.seen('knockout')).toMatchObject([{ subject: 0, value: KnockoutCause.Blast }]);
    expect(scene.seen('caughtFire')).toMatchObject([{ x: 18.5, y: 16.5 }]);
  });
});
