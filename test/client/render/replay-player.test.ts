import { expect, test } from 'vitest';
import { nameOf, poseOf } from '../../../client/render/frame.ts';
import {
  advanceReplay,
  createReplayPlayer,
  holderAt,
  jumpTo,
  replayFrame,
  stepFrame,
} from '../../../client/render/replay-player.ts';
import { readReplay } from '../../../shared/engine/replay/format.ts';
import { all, defineKind, field, only } from '../../../shared/engine/world/entities.ts';
import { defineLayer } from '../../../shared/engine/world/layer.ts';
import { cloneWorld, layerOf } from '../../../shared/engine/world/world.ts';
import { RICOCHET } from '../../../shared/modes/ricochet/mode.ts';
import { ROUND } from '../../../shared/modes/ricochet/state.ts';
import { BALL } from '../../../shared/physics/grid/ball.ts';
import { firstDifference } from '../../support/compare.ts';
import { createDatabase } from '../../support/database.ts';
import { record } from '../../support/replays.ts';

const worlds = new Map();
const events = [];
const REPLAY = readReplay(
  record(RICOCHET, { map: 'shed' }, 1300, (world) => {
    worlds.set(world.tick, cloneWorld(world));
    events.push(...world.events);
  }),
);

function expectAsRecorded({ world }, tick) {
  expect([world.tick, firstDifference(world.schema, worlds.get(tick), world)]).toEqual([tick, undefined]);
}

test('at any speed each event comes once, each changed cell is named, and it stops at the end', () => {
  for (const ticksPerFrame of [0.7, 8]) {
    const player = createReplayPlayer(REPLAY, RICOCHET.rules);
    const drawn = replayFrame(player).world.layers.tiles.cells.slice();
    const first = drawn.slice();
    const heard = [];
    for (let goesOn = true; goesOn; ) {
      goesOn = advanceReplay(player, ticksPerFrame);
      const frame = replayFrame(player);
      heard.push(...frame.events);
      for (const index of frame.changed.tiles.keys()) drawn[index] = frame.world.layers.tiles.cells[index];
    }
    expect(heard).toEqual(events);
    expect(drawn).toEqual(worlds.get(1300).layers.tiles.cells);
    expect(drawn).not.toEqual(first);
    expectAsRecorded(replayFrame(player), 1300);
  }
});

test('single frames go both ways, across a keyframe and no further than the ends', () => {
  const player = createReplayPlayer(REPLAY, RICOCHET.rules);
  jumpTo(player, 1201);
  for (const [direction, tick] of [
    [-1, 1200],
    [-1, 1199],
    [1, 1200],
    [1, 1201],
  ]) {
    stepFrame(player, direction);
    expectAsRecorded(replayFrame(player), tick);
  }
  for (const [end, direction] of [
    [0, -1],
    [1300, 1],
  ]) {
    jumpTo(player, end);
    stepFrame(player, direction);
    expect(player.tick).toBe(end);
  }
});

test("slow motion glides between a room's snapshots, also where the server restarted", async () => {
  const database = await createDatabase();
  const before = await database.start();
  const { room } = await before.play({ mode: 'ricochet', map: 'shed', bots: 1, options: { seconds: '20' } });
  await before.pass(4000);
  await before.shutDown();
  const after = await database.start();
  const back = after.registry.rooms.get(room.code);
  after.join(back, { spectate: true });
  await after.settle(() => back.state.result?.replay);
  const player = createReplayPlayer(await database.replay(back.state.result.replay), RICOCHET.rules);
  const ballAt = (frame) => poseOf(frame, BALL, only(frame.world, BALL).id).x;

  jumpTo(player, 200);
  const places = Array.from({ length: 20 }, () => advanceReplay(player, 0.1) && ballAt(replayFrame(player)));
  const strides = places.slice(1).map((x, index) => Math.abs(x - places[index]));
  expect(strides[0]).toBeGreaterThan(0);
  for (const stride of strides) expect(stride).toBeCloseTo(strides[0], 6);
  while (advanceReplay(player, 1)) expect(replayFrame(player).world.tick).toBeGreaterThanOrEqual(player.tick);
  expect(firstDifference(player.run.world.schema, back.state.match.world, player.run.world)).toBeUndefined();
});

test('a seat has the name of whoever held it at that moment', () => {
  const players = [
    { seat: 0, name: 'Ada', bot: 0, from: 0, to: 600 },
    { seat: 1, name: 'Bo', bot: 0, from: 0 },
    { seat: 0, name: 'Pip', bot: 2, from: 600, to: 900 },
    { seat: 0, name: 'Cy', bot: 0, from: 900 },
  ];
  const replay = { ...REPLAY, players };
  const player = createReplayPlayer(replay, RICOCHET.rules);
  const namesAt = (tick) => {
    jumpTo(player, tick);
    const frame = replayFrame(player);
    return [holderAt(replay, 0, tick).name, nameOf(frame, 0), frame.members.map(({ name }) => name).join()];
  };
  expect([1300, 0, 599, 600].map(namesAt)).toEqual(
    ['Cy', 'Ada', 'Ada', 'Pip'].map((name) => [name, name, `${name},Bo`]),
  );
});

test('a table, a layer or a field that the rules have gained since reads as zeros', () => {
  const [weather, puddles] = [
    defineKind('weather', { rain: field.shown() }),
    defineLayer('puddles', 'shown'),
  ];
  const ball = { ...BALL, fields: [{ name: 'spin', ...field.predicted() }, ...BALL.fields] };
  const { kinds, layers } = RICOCHET.rules;
  const player = createReplayPlayer(REPLAY, {
    ...RICOCHET.rules,
    layers: [puddles, ...layers],
    kinds: [weather, ...kinds.filter((kind) => kind !== ROUND).map((kind) => (kind === BALL ? ball : kind))],
  });
  for (const move of [() => advanceReplay(player, 400), () => jumpTo(player, 400)]) {
    move();
    const { world, changed } = replayFrame(player);
    expect(only(world, BALL)).toEqual({ ...only(worlds.get(400), BALL), spin: 0 });
    expect([all(world, weather), only(world, weather).rain]).toEqual([[], 0]);
    expect([...new Set(layerOf(world, puddles).cells), changed.puddles.size]).toEqual([0, 0]);
    expect(world.layers.tiles.cells).toEqual(worlds.get(400).layers.tiles.cells);
  }
});
