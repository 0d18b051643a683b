import { expect, test } from 'vitest';
import { cupMatchOf, pointsOf } from '../../../server/rooms/playlist.ts';
import { completeOptions, seatRange } from '../../../shared/engine/mode/options.ts';
import { MODES } from '../../../shared/modes/index.ts';
import { createDatabase } from '../../support/database.ts';
import { createSimulatedServer } from '../../support/simulated-server.ts';

const NAMES = MODES.map(({ rules }) => rules.name);

test.each([
  ['everyone for themselves', [0], [9, 5, 5, 1], [], [10, 5, 5, 0]],
  ['a duel', [1], [2, 3], [], [0, 10]],
  ['a shared first place', [0, 1], [4, 4, 0], [], [8, 8, 0]],
  ['teams, whoever scored', [0, 2], [0, 9, 7, 1], [1, 2, 1, 2], [10, 0, 10, 0]],
  ['uneven teams', [1], [0, 9, 7], [1, 2, 1], [0, 10, 0]],
  ['teams that draw', [], [3, 3, 0, 0], [1, 2, 1, 2], [5, 5, 5, 5]],
  ['a win together', [0, 1, 2], [50, 3, 0], [], [10, 10, 10]],
  ['a loss together', [], [50, 3, 0], [], [0, 0, 0]],
  ['alone', [0], [1], [], [10]],
])('points for %s', (_title, winners, scores, teams, points) => {
  const ranking = scores.map((score, seat) => ({ seat, score, team: teams[seat] ?? 0, name: '' }));
  expect(ranking.map((place) => pointsOf({ winners, ranking }, place))).toEqual(points);
});

test.each(MODES)('$title has a cup match for any two to eight, on every lap', (mode) => {
  for (let players = 2; players <= 8; players++) {
    for (const lap of [0, 1, 2]) {
      const { min, max } = seatRange(mode, completeOptions(mode, cupMatchOf(mode, players, lap).options));
      expect([min <= players, players <= max]).toEqual([true, true]);
    }
  }
});

/** Ends the running match with this seat as its only winner. */
async function winWith(room, seat, wait) {
  await wait(() => room.state.phase === 'play');
  room.state.match.mode = { ...room.state.match.mode, outcome: () => ({ winners: [seat] }) };
  await wait(() => room.state.phase === 'results');
}

test('it goes through every mode twice, with the same people, and adds up the points', async () => {
  const server = createSimulatedServer();
  const room = await server.open({ mode: NAMES[0] });
  const [host, guest] = [server.join(room), server.join(room)];
  await server.until(() => host.session.room && guest.session.room);
  const [leader, other] = host.session.room.host === host.session.member ? [host, guest] : [guest, host];
  leader.ask({ type: 'configure', playlist: true });
  const played = [];
  while (played.length < 2 * MODES.length) {
    leader.ask({ type: 'start' });
    await winWith(room, 1, server.until);
    played.push(room.state.match.world.setup);
  }
  await server.run(100);
  expect(played.map(({ mode }) => mode)).toEqual([...NAMES, ...NAMES]);
  expect(played.filter(({ mode }) => mode === 'caves').map(({ options }) => options.style)).toEqual([
    'scramble',
    'race',
  ]);
  expect(played.map(({ map }) => map)).not.toContain('continent');
  expect(other.session.room.playlist).toEqual({
    played: 12,
    next: NAMES[0],
    table: [
      { member: other.session.member, points: 120, gained: 10 },
      { member: leader.session.member, points: 0, gained: 0 },
    ],
  });
  expect(server.seen.errors).toEqual([]);
});

test('the host picks the next mode but no options, a restarted match scores nothing, and off forgets the score', async () => {
  const server = createSimulatedServer();
  const { room, players } = await server.play({ mode: 'caves', bots: 0 });
  const [host] = players;
  const ask = (request) => host.ask(request) && server.run(200);
  await ask({ type: 'configure', playlist: true });
  expect(host.session.room).toMatchObject({
    phase: 'lobby',
    options: { style: 'scramble' },
    seats: { max: 8 },
  });
  await ask({ type: 'configure', options: { style: 'race' } });
  expect(host.notices.findLast(({ type }) => type === 'refused').message).toMatch(/playlist picks/);
  await ask({ type: 'configure', mode: 'swing' });
  await ask({ type: 'start' });
  await ask({ type: 'start' });
  expect(host.session.room).toMatchObject({ mode: 'swing', playlist: { played: 0, next: 'swing' } });
  await winWith(room, 0, server.until);
  await ask({ type: 'lobby' });
  await ask({ type: 'configure', public: true, playlist: true });
  expect(host.session.room).toMatchObject({ mode: 'wildfire', public: true, playlist: { played: 1 } });
  await ask({ type: 'configure', playlist: false });
  expect(host.session.room.playlist).toBeNull();
});

test('the score survives a restart, in the results and in mid-match, and no match counts twice', async () => {
  const database = await createDatabase();
  let server = await database.start();
  let room = await server.open({ mode: 'ricochet', bots: 1 });
  let host = server.join(room);
  const restart = async () => {
    await server.shutDown();
    server = await database.start();
    room = server.registry.rooms.get(room.code);
    host = server.join(room, { token: host.session.token });
    await server.settle(() => host.session.room);
  };
  await server.settle(() => host.session.room);
  host.ask({ type: 'configure', playlist: true });
  host.ask({ type: 'start' });
  await winWith(room, 1, server.settle);
  await restart();
  expect(host.session.room).toMatchObject({ phase: 'results', playlist: { played: 1, next: 'caves' } });
  host.ask({ type: 'start' });
  await server.settle(() => room.state.phase === 'play');
  await restart();
  await winWith(room, 1, server.settle);
  expect(room.playlist).toMatchObject({
    played: 2,
    next: 'archery',
    table: [{ member: host.session.member, points: 20 }, { points: 0 }],
  });
});
