import { describe, expect, test } from 'vitest';
import { vec } from '../../../../shared/engine/math/vec2.ts';
import { MOON, membersOf, SUN } from '../../../../shared/engine/mode/teams.ts';
import { NOBODY } from '../../../../shared/engine/world/entities.ts';
import { seconds } from '../../../../shared/engine/world/units.ts';
import { dropsOf } from '../../../../shared/modes/corners/corners.ts';
import { CORNERS } from '../../../../shared/modes/corners/mode.ts';
import { fullTime, halfTime, KnockoutCause } from '../../../../shared/modes/corners/state.ts';
import * as tuning from '../../../../shared/modes/corners/tuning.ts';
import { cellsOf, setTile, Tile } from '../../../../shared/physics/grid/tiles.ts';
import { isSolidAt } from '../../../../shared/physics/terrain/collision.ts';
import { carveCrater } from '../../../../shared/physics/terrain/craters.ts';
import { box } from '../../../../shared/physics/terrain/paint.ts';
import { MECHANICS, measureMatch, nthMatch } from '../../../bench/corners/match-stats.ts';
import { createSimulatedServer } from '../../../support/simulated-server.ts';
import { createScene, room } from './scene.ts';

const APPROACHES = [
  [4, 4, -1, -1],
  [27, 4, 1, -1],
  [4, 15, -1, 1],
  [27, 15, 1, 1],
];
const litCorners = ({ world }) => world.tables.corner.filter(({ takenAt }) => takenAt === 0).length;

function take(scene, corner, owner = 0) {
  scene.roll(...APPROACHES[corner], owner);
  scene.run(16);
  scene.park();
  return scene.world.tick;
}

describe('a corner', () => {
  test('pays three hearts once, and nothing for a ball that is nobody’s', () => {
    const scene = createScene();
    take(scene, 0, NOBODY);
    expect([scene.hearts(), litCorners(scene)]).toEqual([[0, 0], 4]);
    take(scene, 0, 1);
    take(scene, 0, 1);
    expect([scene.hearts(), litCorners(scene)]).toEqual([[0, 3], 3]);
  });

  test('drops rocks, a bomb and hearts after a warning, where the warning showed them', () => {
    const scene = createScene();
    const takenAt = take(scene, 1);
    const warned = dropsOf(scene.world, scene.world.tables.corner[1]);
    expect(scene.until('dropped').tick - takenAt).toBe(tuning.DROP_WARNING_TICKS);
    const dropped = scene
      .seen('dropped')
      .map(({ x, y, value }) => ({ cell: vec(x - 0.5, y - 0.5), tile: value }));
    expect(dropped).toEqual(warned);
    expect(new Set(dropped.map(({ tile }) => tile))).toEqual(new Set([Tile.Rock, Tile.Bomb, Tile.Heart]));
  });

  test('relights with the other three, soon after the last or after a long wait', () => {
    for (const [taken, wait] of [
      [[0, 1, 2, 3], tuning.RELIGHT_TICKS],
      [[0, 1], tuning.RELIGHT_TIMEOUT_TICKS],
    ]) {
      const scene = createScene();
      const last = Math.max(...taken.map((corner) => take(scene, corner)));
      expect(scene.until('relit', seconds(30)).tick - last).toBe(wait);
      expect(litCorners(scene)).toBe(4);
      expect(scene.world.layers.tiles.cells).not.toContain(Tile.Rock);
    }
  });

  test('cannot be walled up', () => {
    const scene = createScene();
    for (const cell of cellsOf({ x: 1, y: 1, width: 3, height: 3 })) setTile(scene.world, cell, Tile.Stone);
    scene.run(30);
    take(scene, 0);
    expect(scene.hearts()).toEqual([3, 0]);
  });
});

test('a knockout costs a heart and two seconds, and names its cause', () => {
  const scene = createScene({ cells: [[20, 3, 'o']] });
  scene.place(0, 20.5);
  scene.world.tables.team[0].hearts = 5;
  scene.world.tables.seat[0].score = 5;
  const { tick, value } = scene.until('knockout');
  expect([value, scene.hearts(), scene.gnome(0)]).toEqual([KnockoutCause.Rock, [4, 0], undefined]);
  expect(scene.world.tables.seat[0].score).toBe(4);
  expect(scene.until('arrived').tick - tick).toBe(seconds(2));
  expect(scene.at(0).x).toBe(6.5);
});

test('a knockout on 0 hearts costs the team none, so the rows still add up to the headline', () => {
  const scene = createScene({ players: 4 });
  take(scene, 0, 2);
  scene.place(0, 15.5);
  for (const cell of cellsOf({ x: 10, y: 12, width: 11, height: 7 })) setTile(scene.world, cell, Tile.Stone);
  expect(scene.until('knockout', 2).subject).toBe(0);
  scene.world.tick = fullTime(scene.world);
  expect(CORNERS.outcome(scene.world).detail).toBe('3 hearts to 0');
  expect(scene.world.tables.seat.map(({ score }) => score)).toEqual([0, 0, 3, 0]);
});

test('a gnome that is walled in is knocked out instead of stuck, and nobody owes hearts', () => {
  const scene = createScene();
  scene.place(0, 15.5);
  for (const cell of cellsOf({ x: 10, y: 12, width: 11, height: 7 })) setTile(scene.world, cell, Tile.Stone);
  expect(scene.until('knockout', 2).value).toBe(KnockoutCause.Crushed);
  expect(scene.hearts()).toEqual([0, 0]);
});

test('teams swap sides at half-time, in a restored arena', () => {
  const scene = createScene({ cells: [[12, 8, 'x']], shapes: [box(14, 12, 3, 3)] });
  take(scene, 0);
  setTile(scene.world, vec(12, 8), Tile.Stone);
  carveCrater(scene.world, vec(15, 13), 2);
  scene.world.tick = halfTime(scene.world) - 1;
  scene.run(1);
  expect([scene.at(0).x, scene.at(1).x]).toEqual([25.5, 6.5]);
  expect([scene.tile(12, 8), isSolidAt(scene.world, vec(15, 13))]).toEqual([Tile.Crate, true]);
  expect([litCorners(scene), scene.hearts()]).toEqual([4, [3, 0]]);
});

test('the last 45 seconds add a second ball', () => {
  const scene = createScene();
  scene.world.tick = seconds(240 - 45) - 2;
  const counts = [1, 1].map((ticks) => scene.run(ticks) ?? scene.world.tables.ball.length);
  expect(counts).toEqual([1, 2]);
});

test('after four minutes the most hearts wins, and a tie goes to the next heart or to a draw', () => {
  const { world } = createScene();
  const outcomeAt = (tick, hearts) => {
    world.tick = tick;
    world.tables.team[1].hearts = hearts;
    return CORNERS.outcome(world)?.winners;
  };
  expect(fullTime(world)).toBe(seconds(240));
  expect([outcomeAt(seconds(239), 1), outcomeAt(seconds(240), 1)]).toEqual([undefined, [1]]);
  expect([outcomeAt(seconds(269), 0), outcomeAt(seconds(270), 0)]).toEqual([undefined, []]);
  expect(CORNERS.outcome(world).isDraw).toBe(true);
});

test('bots fill seats so that the teams are even, at the start and when someone joins', async () => {
  const server = createSimulatedServer();
  const { room: hosted } = await server.play({ mode: 'corners' }, 3);
  const teams = () => hosted.state.match.world.tables.seat.map(({ team }) => team).sort();
  expect(teams()).toEqual([1, 1, 2, 2]);
  server.join(hosted);
  await server.run(300);
  expect([teams(), hosted.members.some(({ bot }) => bot)]).toEqual([[1, 1, 2, 2], false]);
  server.join(hosted);
  await server.run(300);
  expect(teams()).toEqual([1, 1, 1, 2, 2, 2]);
  server.stop();
});

describe('arenas', () => {
  test.each(CORNERS.maps)('$name is sound', ({ make }) => {
    expect(CORNERS.customMaps.check(make(1))).toEqual([]);
  });

  test.each([
    ['must stand on metal', room({ cells: [[6, 19, '%']] })],
    ['cannot reach this corner', room({ shapes: [box(0, 0, 5, 5)] })],
    ['must start in an empty cell', room({ cells: [[16, 2, '#']] })],
    ['has no ball', { ...room(), things: room().things.slice(0, 2) }],
    ['from 20 by 12 to 72 by 42', { ...room(), width: 100 }],
  ])('a faulty one is refused: %s', (words, map) => {
    expect(CORNERS.customMaps.check(map).map(({ message }) => message)).toEqual([
      expect.stringContaining(words),
    ]);
  });
});

// The short version of `npm run bench corners-matches`.
describe('bots', () => {
  const options = { length: 'quick' };

  test('play matches that end, keep scoring, stick nowhere and use everything', { tags: 'slow' }, () => {
    const tallies = [1, 2, 3].map((index) => measureMatch({ ...nthMatch(index), options }));
    for (const { isOver, ticks, counts, ballStuckTicks, buriedTicks, world } of tallies) {
      const heartsOf = (team) => membersOf(world, team).reduce((sum, { score }) => sum + score, 0);
      expect(isOver).toBe(true);
      expect([SUN, MOON].map(heartsOf)).toEqual(CORNERS.teamScores(world));
      expect(ticks / counts.cornered).toBeLessThan(seconds(30));
      expect(ballStuckTicks).toBeLessThanOrEqual(seconds(5));
      expect(buriedTicks).toBeLessThanOrEqual(2);
    }
    for (const part of Object.keys(MECHANICS))
      expect(tallies.filter(({ counts }) => counts[part]).length, part).toBeGreaterThanOrEqual(2);
  });

  test('of the strongest kind beat the weakest, from either side', { tags: 'slow' }, () => {
    const winners = [
      [3, 1],
      [1, 3],
    ].map((strengths) => measureMatch({ ...nthMatch(0), strengths, options }).winner);
    expect(winners).toEqual([1, 2]);
  });
});
