import { expect, test } from 'vitest';
import { takeEvents } from '../../../../shared/engine/net/replica/replica.ts';
import { setInput } from '../../../../shared/engine/net/session.ts';
import { Button } from '../../../../shared/engine/world/input.ts';
import { Floor } from '../../../../shared/modes/wildfire/land.ts';
import { createSimulatedServer, FAR } from '../../../support/simulated-server.ts';
import { drawn, field, put } from './scene.ts';

test('on the 150 ms link, walking, digging, hosing, refilling and a portal are all predicted exactly', async () => {
  // Lightning needs more grass than this, so nothing changes under the player.
  const picture = field(320, 9, ':');
  for (const y of [0, 1, 2, 3, 5, 6, 7, 8]) put(picture, 0, y, '#'.repeat(320));
  put(picture, 0, 4, `H#@${':'.repeat(4)}..T..${':'.repeat(20)}P#`);
  put(picture, 290, 4, `P${':'.repeat(14)}O`);
  const server = createSimulatedServer({ link: FAR, maps: { tunnel: drawn(picture) } });
  const { room, players } = await server.play({ mode: 'wildfire', map: 'tunnel' });
  const [player] = players;
  const { replica } = player.session;
  const summary = (world) =>
    JSON.stringify([
      world.tables.gnome,
      ...[7, 8, 9, 10, 11].map((x) => world.layers.floor.cells[4 * 320 + x]),
    ]);
  const predicted = new Map();
  const heard = new Set();
  player.afterFrame = () => {
    const { world } = replica.prediction;
    if (!predicted.has(world.tick)) predicted.set(world.tick, summary(world));
    const x = world.tables.gnome[0].x / 65536;
    const tool = x < 5 ? 0 : x < 12 ? Button.Secondary : x < 28 ? Button.Primary : 0;
    setInput(player.session, { buttons: Button.Right | tool, aimX: 8, aimY: 0 });
    for (const { name } of takeEvents(replica)) heard.add(name);
  };
  const { world } = room.state.match;
  const actual = new Map();
  await server.until(() => actual.set(world.tick, summary(world)) && world.tick > 840);

  expect([...heard].sort()).toEqual(['dug', 'splashed', 'warped']);
  expect(world.tables.gnome[0]).toMatchObject({ water: 40, life: 2 });
  // The far side's chunks came, and the near side's went.
  expect([...replica.reader.world.heldChunks].sort()).toEqual([8, 9]);
  expect(world.layers.floor.cells[4 * 320 + 9]).toBe(Floor.Dug);
  const isBeforeJump = (tick) => actual.get(tick).includes('"life":1');
  const gnomeOf = (text) => JSON.parse(text)[0];
  const compared = [...predicted].filter(([tick]) => actual.has(tick));
  expect(compared.length).toBeGreaterThan(600);
  for (const [tick, guess] of compared) {
    if (isBeforeJump(tick)) expect(guess).toBe(actual.get(tick));
    else expect(gnomeOf(guess)).toEqual(gnomeOf(actual.get(tick)));
  }
  expect(replica.corrections).toEqual({});
  expect(server.seen).toMatchObject({ desyncs: 0, errors: [] });
});
