import { expect, test } from 'vitest';
import { createRandom, randomInt } from '../../../../shared/engine/math/random.ts';
import {
  applyPlanes,
  createOverviewStream,
  takePlanes,
} from '../../../../shared/engine/net/overview-stream.ts';
import { setInput } from '../../../../shared/engine/net/session.ts';
import { NO_INPUT } from '../../../../shared/engine/world/input.ts';
import { overviewOf, surveyPatches } from '../../../../shared/engine/world/overview.ts';
import { cloneWorld } from '../../../../shared/engine/world/world.ts';
import { Brush, paintInput } from '../../../../shared/modes/wildfire/brushes.ts';
import { Land, MAX_LEVEL, OVERVIEW_BUTTON, surveyDot } from '../../../../shared/modes/wildfire/overview.ts';
import { createSimulatedServer } from '../../../support/simulated-server.ts';
import { drawn, field, put } from './scene.ts';

const blankOverview = () => overviewOf({ width: 2056, height: 2056 });

test('planes that all keep changing arrive whole, take turns, and stay under 20 kB in every second', () => {
  const [sent, received, random] = [blankOverview(), blankOverview(), createRandom(1)];
  for (let at = 0; at < sent.dots.length; at++)
    sent.dots[at] = at % 7000 < 3000 ? randomInt(random, 256) : at >> (1 + ((at >> 8) % 6));
  const stream = createOverviewStream(sent, 0);
  const perSecond = Array(8).fill(0);
  for (let clock = 0; clock < 60 * perSecond.length; clock += 2) {
    sent.versions.fill(clock + 1);
    const planes = takePlanes(stream, sent, clock, 200);
    perSecond[Math.floor(clock / 60)] += planes.reduce((sum, [, bytes]) => sum + bytes.length + 6, 200);
    applyPlanes(received, planes);
  }
  expect(Buffer.compare(received.dots, sent.dots)).toBe(0);
  expect(Math.max(...perSecond)).toBeLessThan(20_000);
});

test('a plane of the wrong size or number is refused', () => {
  expect(() => applyPlanes(blankOverview(), [[0, new Uint8Array(3)]])).toThrow('wrong size');
  expect(() => applyPlanes(blankOverview(), [[999, new Uint8Array(128)]])).toThrow('outside');
});

test('only a player who zooms out is sent the overview, which follows the world and outlasts a keyframe', async () => {
  const map = drawn(put(field(320, 40), 150, 20, 'H..@'));
  const server = createSimulatedServer({ maps: { strip: map } });
  const { room, players } = await server.play(
    { mode: 'wildfire', map: 'strip', options: { play: 'sandbox' } },
    2,
  );
  const [far, close] = players;
  const worldOf = ({ session }) => session.replica.reader.world;
  const { buttons, ...aim } = paintInput({ brush: Brush.Water, size: 3, x: 300, y: 20 });
  setInput(far.session, { ...aim, buttons: buttons | OVERVIEW_BUTTON });
  await server.run(1000);

  const copy = cloneWorld(room.state.match.world);
  surveyPatches(copy, surveyDot, Infinity);
  expect(overviewOf(copy).dots).toContain(Land.Shore + MAX_LEVEL);
  expect(Buffer.compare(overviewOf(worldOf(far)).dots, overviewOf(copy).dots)).toBe(0);
  expect(worldOf(far).heldChunks.size).toBe(0);
  expect(Math.max(...overviewOf(worldOf(close)).versions)).toBe(0);
  expect(server.seen).toMatchObject({ desyncs: 0, errors: [] });

  const before = worldOf(far);
  far.ask({ type: 'desync' });
  await server.run(1000);
  expect(worldOf(far)).not.toBe(before);
  expect(Buffer.compare(overviewOf(worldOf(far)).dots, overviewOf(copy).dots)).toBe(0);

  setInput(far.session, NO_INPUT);
  await server.run(200);
  expect(worldOf(far).heldChunks).toEqual(worldOf(close).heldChunks);
});
