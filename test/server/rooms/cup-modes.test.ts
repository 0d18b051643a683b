// The rules of the cup, and the endless one that `playlist: true` has started since release 0.1.0.
import { expect, test } from 'vitest';
import { cupMatchOf, pointsOf } from '../../../server/rooms/cup.ts';
import { completeOptions, seatRange } from '../../../shared/engine/mode/options.ts';
import { createParticipant, resultOf } from '../../../shared/engine/mode/result.ts';
import { MODES } from '../../../shared/modes/index.ts';
import { createDatabase } from '../../support/database.ts';
import { createSimulatedServer } from '../../support/simulated-server.ts';
import { BRAWL } from '../../support/tiny-modes.ts';
import { worldOf } from '../../support/worlds.ts';

const CUP_MODES = MODES.filter(({ cup }) => cup);
const NAMES = CUP_MODES.map(({ rules }) => rules.name);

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
  ['rivals who all draw', [0, 1], [0, 0], [], [5, 5]],
])('points for %s', (title, winners, scores, teams, points) => {
  const world = worldOf(BRAWL, { players: scores.length });
  const participants = scores.map((score, seat) => {
    world.tables.seat[seat].score = score;
    return createParticipant({ member: seat, name: '', bot: 0, seat, team: teams[seat] ?? 0 }, 0);
  });
  world.tick = 60;
  const result = resultOf(BRAWL, world, { winners, isDraw: /draw|shared/.test(title) }, participants);
  expect(result.ranking.toSorted((a, b) => a.seat - b.seat).map((row) => pointsOf(result, row))).toEqual(
    points,
  );
});

test.each(CUP_MODES)('$title has a cup match for any two to eight, on every lap', (mode) => {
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

test('it goes through every mode twice, with the same people, and adds up the points', {
  tags: 'slow',
}, async () => {
  const server = createSimulatedServer();
  const room = await server.open({ mode: NAMES[0] });
  const [host, guest] = [server.join(room), server.join(room)];
  await server.until(() => host.session.room && guest.session.room);
  const [leader, other] = host.session.room.host === host.session.member ? [host, guest] : [guest, host];
  leader.ask({ type: 'configure', playlist: true });
  const played = [];
  while (played.length < 2 * NAMES.length) {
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
  const rowOf = ({ session: { member } }) => ({
    member,
    name: expect.any(String),
    bot: 0,
    played: played.length,
  });
  expect(other.session.room.playlist).toEqual({
    ...{ modes: NAMES, matches: 0, held: true, played: played.length, next: NAMES[0] },
    table: [
      { ...rowOf(other), points: 10 * played.length, gained: 10, place: 1 },
      { ...rowOf(leader), points: 0, gained: 0, place: 2 },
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
  expect(host.notices.findLast(({ type }) => type === 'refused').message).toMatch(/cup picks/);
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
  await server.pass(100);
  expect(host.session.room.playlist).toMatchObject({
    played: 2,
    next: 'archery',
    table: [{ member: host.session.member, points: 20 }, { points: 0 }],
  });
});
