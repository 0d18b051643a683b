import { expect, test } from 'vitest';
import { createDatabase, memoryDriver } from '../../support/database.ts';
import { createSimulatedServer } from '../../support/simulated-server.ts';

const outfit = { hat: 'antlers', colour: 'green' };

test('an outfit is in the room, outlasts a restart, and is in the result and the replay', async () => {
  const database = await createDatabase({ driver: memoryDriver() });
  const first = await database.start();
  const { room, players } = await first.play({ mode: 'ricochet', bots: 1 }, 1, { outfit });
  await first.pass(200);
  const outfitsOf = (list) => list.flatMap((each) => (each.outfit ? [[each.name, each.outfit]] : []));
  expect(outfitsOf(players[0].session.room.members)).toEqual([['Player', outfit]]);
  await first.shutDown();

  const server = await database.start();
  const restored = server.registry.rooms.get(room.code);
  expect(outfitsOf(restored.members)).toEqual([['Player', outfit]]);
  const player = server.join(room, { token: players[0].session.token, outfit });
  await server.settle(() => restored.state.phase === 'play');
  player.ask({ type: 'leave' });
  await server.settle(() => restored.state.result?.replay);
  const replay = await database.replay(restored.state.result.replay);
  expect(outfitsOf(replay.players)).toEqual([['Player', outfit]]);
  expect(outfitsOf(replay.result.ranking)).toEqual([['Player', outfit]]);
});

test.each([{ hat: '<b>', colour: 'red' }, { hat: 'a'.repeat(17), colour: 'red' }, { hat: 'band' }])(
  'a hello with the outfit %j is refused, and told why',
  async (outfit) => {
    const server = createSimulatedServer();
    const { session } = server.join(await server.open({ mode: 'ricochet' }), { outfit });
    await server.until(() => session.goodbye);
    expect(session.goodbye).toMatchObject({
      reason: 'malformed',
      message: expect.stringContaining('"outfit.'),
    });
  },
);
