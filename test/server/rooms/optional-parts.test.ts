// The server copes with a mode that has no bots, or no matches for the playlist.
import { expect, test } from 'vitest';
import { RICOCHET } from '../../../shared/modes/ricochet/mode.ts';
import { SWING } from '../../../shared/modes/swing/mode.ts';
import { createSimulatedServer } from '../../support/simulated-server.ts';

const BARE = { ...RICOCHET, bots: undefined, cup: undefined };
const DUEL = { mode: 'ricochet', options: { style: 'versus' } };

async function lobby(request, modes = [BARE, SWING]) {
  const server = createSimulatedServer({ modes });
  const room = await server.open(request);
  const host = server.join(room);
  await server.until(() => host.session.room);
  /** Resolves to the refusal, if there is one. */
  async function ask(message) {
    host.notices.length = 0;
    host.ask(message);
    await server.run(200);
    return host.notices.find(({ type }) => type === 'refused')?.message;
  }
  return { server, room, host, ask };
}

test('without bots, a match starts only once there are enough people', async () => {
  const { server, room, ask } = await lobby(DUEL);
  expect(await ask({ type: 'addBot', strength: 1 })).toBe('Ricochet has no bots.');
  expect(await ask({ type: 'start' })).toBe('Ricochet needs at least 2 players, and has no bots to fill in.');
  expect(room.state.phase).toBe('lobby');
  server.join(room);
  await server.run(200);
  expect([await ask({ type: 'start' }), room.state.phase]).toEqual([undefined, 'countdown']);
  expect(server.seen.errors).toEqual([]);
});

test('without bots, a room that is to start at once is refused and leaves nothing behind', async () => {
  const server = createSimulatedServer({ modes: [BARE] });
  await expect(server.open({ ...DUEL, start: true })).rejects.toThrow('needs at least 2 players');
  expect(server.registry.rooms.size).toBe(0);
});

test('choosing a mode without bots removes the bots', async () => {
  const { host, ask } = await lobby({ mode: 'swing', bots: 2 });
  await ask({ type: 'configure', ...DUEL });
  expect(host.session.room.members.map(({ bot }) => bot)).toEqual([0]);
});

test('the playlist skips a mode without cup matches, and refuses it by name', async () => {
  const { host, ask } = await lobby(DUEL);
  expect(await ask({ type: 'configure', playlist: true })).toBeUndefined();
  expect(await ask({ type: 'configure', mode: 'ricochet' })).toBe('Ricochet cannot be part of a cup.');
  expect(host.session.room).toMatchObject({ mode: 'swing', playlist: { next: 'swing' } });
});

test('the playlist is refused if no mode has cup matches', async () => {
  const { host, ask } = await lobby(DUEL, [BARE]);
  expect(await ask({ type: 'configure', playlist: true })).toBe('A cup needs at least one mode.');
  expect(host.session.room.playlist).toBeNull();
});
