import { expect, test } from 'vitest';
import { createRandom } from '../../../../shared/engine/math/random.ts';
import { takeEvents } from '../../../../shared/engine/net/replica/replica.ts';
import { setInput } from '../../../../shared/engine/net/session.ts';
import { Button } from '../../../../shared/engine/world/input.ts';
import { SWING } from '../../../../shared/modes/swing/mode.ts';
import { createSimulatedServer, FAR } from '../../../support/simulated-server.ts';

test('on the 150 ms link, a lone player swings a whole course, falls and all, with no correction', {
  tags: 'slow',
}, async () => {
  const server = createSimulatedServer({ link: FAR });
  const { room, players } = await server.play({ mode: 'swing', map: 'bay' });
  const [player] = players;
  const { replica } = player.session;
  const bot = SWING.bots.create(0, 2, createRandom(1));
  const heard = new Set();
  player.beforeFrame = () => {
    const { world } = replica.prediction;
    const givesUp = world.tick >= 200 && world.tick < 205;
    setInput(player.session, givesUp ? { buttons: Button.Restart, aimX: 0, aimY: 0 } : bot(world));
    for (const { name, value } of takeEvents(replica))
      heard.add(name === 'ropeCaught' ? `${name}${value}` : name);
  };
  await server.until(() => room.state.phase === 'results', 120_000);
  await server.run(500);
  expect([...heard]).toEqual(
    expect.arrayContaining(['ropeCaught2', 'ropeCaught3', 'sank', 'passed', 'finished']),
  );
  expect(replica.corrections).toEqual({});
  expect(server.seen).toMatchObject({ desyncs: 0, errors: [] });
});
