// Every way in which a run can be unfair keeps it off the leaderboards, and its player is told why.
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { dailySetup } from '../../../server/matches/daily.ts';
import { UNRANKED } from '../../../server/matches/ranking.ts';
import { restartRecording } from '../../../server/matches/recording.ts';
import { hashSecret } from '../../../server/store/secrets.ts';
import { dateOf } from '../../../server/store/streaks.ts';
import { createRandom } from '../../../shared/engine/math/random.ts';
import { setInput } from '../../../shared/engine/net/session.ts';
import { writeReplay } from '../../../shared/engine/replay/format.ts';
import { Button, NO_INPUT } from '../../../shared/engine/world/input.ts';
import { seconds } from '../../../shared/engine/world/units.ts';
import { caveMap } from '../../../shared/modes/caves/build.ts';
import { CAVES } from '../../../shared/modes/caves/mode.ts';
import { UNDO_BUTTON } from '../../../shared/modes/caves/undo.ts';
import { RICOCHET } from '../../../shared/modes/ricochet/mode.ts';
import { createGroup, guestOf, rowOf } from '../../support/simulated-group.ts';
import { createTinyMode } from '../../support/tiny-modes.ts';

const CORRIDOR = caveMap('Corridor', ['%%%%%%%%%', '%*$....!%', '%%%%%%%%%']);
const PAIR = caveMap('Pair', ['%%%%%%', '%*$.!%', '%*..!%', '%%%%%%']);
const DAY_MS = 86_400_000;

const hold = (person, buttons) => setInput(person.session, { ...NO_INPUT, buttons });
const runsOf = (group, name) => group.database.store.leaderboards.own(hashSecret(guestOf(name)));

async function tap(group, person, ...buttons) {
  for (const held of buttons.flatMap((button) => [button, 0])) {
    hold(person, held);
    await group.pass(150);
  }
}

describe('in a cave', () => {
  const open = (names = ['Ann'], map = 'corridor', style = 'campaign') =>
    createGroup(
      names,
      { mode: 'caves', map, options: { style } },
      { modes: [CAVES], maps: { corridor: CORRIDOR, pair: PAIR } },
    );

  async function clear(group, meddle = async (_group, _person) => {}) {
    await group.start();
    await meddle(group, group.people[0]);
    for (const person of group.people) hold(person, Button.Right);
    return (await group.finish()).ranking;
  }

  async function stall(group, ms) {
    group.server.clock.freeze(ms);
    await group.pass(100);
  }

  const FAIR = {
    'a plain run': async () => {},
    'a run after a refresh': (_group, ann) => ann.refresh(),
    'a run after a short hitch, which the server makes up': (group) => stall(group, 200),
    'a fresh attempt after an undo': (group, ann) =>
      tap(group, ann, Button.Right, UNDO_BUTTON, Button.Restart),
  };

  test.each(Object.entries(FAIR))('%s is ranked, and not listed', async (_title, meddle) => {
    const group = await open();
    const [{ ticks, unranked }] = await clear(group, meddle);
    const board = { mode: 'caves', map: 'corridor', options: { style: 'campaign', pace: 'normal' } };
    expect([group.room.leaderboard, unranked]).toEqual(['time', undefined]);
    expect(await runsOf(group, 'Ann')).toMatchObject([
      { name: 'Ann', ticks, board, listed: false, replay: group.room.result.replay },
    ]);
  });

  const UNFAIR = {
    paused: [UNRANKED.aided, (group, ann) => tap(group, ann, Button.Pause, Button.Pause)],
    stepped: [UNRANKED.aided, (group, ann) => tap(group, ann, Button.Advance, Button.Pause)],
    slowed: [UNRANKED.aided, (group, ann) => tap(group, ann, Button.Slow, Button.Slow)],
    'restarted while slowed': [UNRANKED.aided, (group, ann) => tap(group, ann, Button.Slow, Button.Restart)],
    undone: [UNRANKED.aided, (group, ann) => tap(group, ann, Button.Right, UNDO_BUTTON)],
    'undone after a restart': [
      UNRANKED.aided,
      (group, ann) => tap(group, ann, Button.Right, Button.Restart, UNDO_BUTTON),
    ],
    'resumed after a shutdown': [UNRANKED.resumed, (group) => group.restart()],
    'rewound by a crash': [UNRANKED.resumed, (group) => group.pass(1500).then(() => group.restart('crash'))],
    'held up by a stall': [UNRANKED.lagged, (group) => stall(group, 1000)],
    'slowed by many short stalls': [
      UNRANKED.lagged,
      async (group) => {
        for (let count = 0; count < 10; count++) await stall(group, 350);
      },
    ],
    'slowed to spare other rooms': [
      UNRANKED.lagged,
      async (group) => {
        const { usage } = group.server.registry.rooms.get(group.code);
        usage.speed = 0.8;
        await group.pass(3000);
        usage.speed = 1;
      },
    ],
    'recorded only in part': [
      UNRANKED.noReplay,
      async (group) => {
        const { match } = group.server.registry.rooms.get(group.code).state;
        await group.until(() => match.world.tick > 0 && match.world.tick === match.recording.recorder.from);
        restartRecording(match);
      },
    ],
  };

  test.each(Object.entries(UNFAIR))('a run that was %s is not ranked', async (_title, [reason, meddle]) => {
    const group = await open();
    expect(await clear(group, meddle)).toMatchObject([{ outcome: 'won', unranked: reason }]);
    expect(await runsOf(group, 'Ann')).toEqual([]);
  });

  test('the rematch after an unranked run is ranked', async () => {
    const group = await open();
    await clear(group, () => stall(group, 1000));
    await clear(group);
    expect(await runsOf(group, 'Ann')).toHaveLength(1);
  });

  test('two who get out together are both ranked, with the same time', async () => {
    const group = await open(['Ann', 'Bo'], 'pair', 'together');
    const [{ ticks }] = await clear(group);
    expect([await runsOf(group, 'Ann'), await runsOf(group, 'Bo')]).toMatchObject([[{ ticks }], [{ ticks }]]);
  });

  test("a ranked run's replay holds no room code, chat or secret", async () => {
    const group = await open();
    const [ann] = group.people;
    await clear(group, () => ann.ask({ type: 'chat', text: 'a private word' }));
    const { info, segments } = await group.database.store.matches.replay(group.room.result.replay);
    const file = Buffer.from(writeReplay(info, segments)).toString('latin1');
    const secrets = [guestOf('Ann'), ann.session.token].flatMap((secret) => [secret, hashSecret(secret)]);
    expect(file).toContain('Ann');
    for (const secret of [group.code, 'a private word', ...secrets]) expect(file).not.toContain(secret);
  });
});

describe('with a score', () => {
  async function open(spec, request = {}) {
    const mode = {
      ...createTinyMode('scored', { max: 3, ticks: seconds(5) }),
      leaderboard: () => ({ by: 'score', ...spec }),
    };
    const group = await createGroup(['Ann', 'Bo'], { seed: undefined, ...request }, { modes: [mode] });
    const [ann, bo] = group.people;
    await group.start();
    await ann.score(100);
    await bo.score(1);
    const reasons = async (...people) => {
      const result = await group.finish();
      return people.map((person) => rowOf(result, person).unranked);
    };
    return { group, ann, bo, reasons };
  }

  async function standIn(group, person) {
    await person.ask({ type: 'away', away: true });
    await group.pass(1500);
    await person.ask({ type: 'away', away: false });
  }

  test('a crew of people is ranked by it, but a loser is not where a win is needed', async () => {
    const { group, ann, bo, reasons } = await open({ isShared: true, usesSeed: true, needsWin: true });
    expect(await reasons(ann, bo)).toEqual([undefined, undefined]);
    expect([await runsOf(group, 'Ann'), await runsOf(group, 'Bo')]).toMatchObject([[{ score: 100 }], []]);
  });

  const MEDDLING = {
    'a bot stands in for Bo': [standIn, UNRANKED.standIn, UNRANKED.crewBots],
    'Bo leaves': [(_group, bo) => bo.leave(), UNRANKED.left, UNRANKED.crewBots],
  };

  describe.each(Object.entries(MEDDLING))('if %s', (_title, [meddle, ownReason, crewReason]) => {
    test.each([false, true])('Bo is not ranked, nor Ann if they are a crew (%s)', async (isShared) => {
      const { group, ann, bo, reasons } = await open({ isShared });
      await meddle(group, bo);
      expect(await reasons(ann, bo)).toEqual([isShared ? crewReason : undefined, ownReason]);
      expect([(await runsOf(group, 'Ann')).length, await runsOf(group, 'Bo')]).toEqual([
        isShared ? 0 : 1,
        [],
      ]);
    });
  });

  test('a latecomer is not ranked, and nor is their crew', async () => {
    const { group, ann, reasons } = await open({ isShared: true });
    const cy = await group.join('Cy');
    await group.pass(500);
    await cy.score(5);
    expect(await reasons(ann, cy)).toEqual([UNRANKED.crewChanged, UNRANKED.late]);
    expect([await runsOf(group, 'Ann'), await runsOf(group, 'Cy')]).toEqual([[], []]);
  });

  test.each([
    ['a bot in the crew', { bots: 1 }, UNRANKED.crewBots],
    ['a chosen seed', { seed: 7 }, UNRANKED.seeded],
  ])('%s keeps everyone off the board', async (_title, request, reason) => {
    const { group, ann, reasons } = await open({ isShared: true, usesSeed: true }, request);
    expect([await reasons(ann), await runsOf(group, 'Ann')]).toEqual([[reason], []]);
  });
});

test('a lone player of Ricochet Together is ranked by score, whatever the hidden length', {
  tags: 'slow',
}, async () => {
  const request = {
    mode: 'ricochet',
    map: 'shed',
    seed: undefined,
    options: { style: 'together', seconds: '20' },
  };
  const group = await createGroup(['Ann'], request, { modes: [RICOCHET] });
  const [{ session }] = group.people;
  const hands = RICOCHET.bots.create(0, 3, createRandom(1));
  await group.start();
  while (session.replica.reader.world.tables.seat[0].score === 0 && group.room.phase === 'play') {
    setInput(session, hands(session.replica.prediction.world));
    await group.pass(33);
  }
  const [{ score }] = (await group.finish()).ranking;
  const [run] = await runsOf(group, 'Ann');
  expect([run.score, run.board.options]).toEqual([score, { style: 'together', speed: 'normal' }]);
});

describe('the daily challenge', () => {
  const DAY = 21_000;
  const maps = ['one', 'two'].map((id) => ({ id, name: id, make: () => CORRIDOR }));
  const modes = [
    { ...CAVES, maps, daily: maps.map(({ id }) => ({ map: id, options: { style: 'campaign' } })) },
  ];
  const setup = dailySetup(modes, DAY);

  async function open(change = {}) {
    const now = vi.spyOn(Date, 'now').mockReturnValue((DAY + 1) * DAY_MS - 1);
    onTestFinished(() => now.mockRestore());
    const group = await createGroup(['Ann'], { ...setup, ...change }, { modes });
    const finish = () => {
      hold(group.people[0], Button.Right);
      return group.finish();
    };
    const days = async () => (await runsOf(group, 'Ann')).flatMap(({ board }) => board.day ?? []);
    const streak = (day) => group.database.store.leaderboards.streak(hashSecret(guestOf('Ann')), day);
    return { group, finish, days, streak, passMidnight: () => now.mockReturnValue((DAY + 1) * DAY_MS) };
  }

  test('counts for the day on which the match began, and so does a restart of it', async () => {
    const { group, finish, days, streak, passMidnight } = await open();
    await group.start();
    await group.start();
    passMidnight();
    await finish();
    expect([await days(), await streak(DAY + 1)]).toEqual([[dateOf(DAY)], { streak: 1, finished: false }]);
    expect(await runsOf(group, 'Ann')).toHaveLength(2);
  });

  test('keeps its seed to itself, so that what the room plays next can be ranked', async () => {
    const { group, finish } = await open();
    await group.start();
    await finish();
    await group.host.ask({ type: 'configure', map: setup.map === 'one' ? 'two' : 'one' });
    await group.start();
    const { match } = group.server.registry.rooms.get(group.code).state;
    expect(match.world.setup.seed).not.toBe(setup.seed);
  });

  test.each([
    ['begins after midnight', {}, ({ passMidnight }) => passMidnight()],
    ['has another seed', { seed: 1 }, () => {}],
    [
      'has another pace',
      {},
      ({ group }) => group.host.ask({ type: 'configure', options: { pace: 'brisk' } }),
    ],
    [
      'has another map',
      {},
      ({ group }) => group.host.ask({ type: 'configure', map: setup.map === 'one' ? 'two' : 'one' }),
    ],
  ])('is not a match that %s', async (_title, change, alter) => {
    const opened = await open(change);
    await alter(opened);
    await opened.group.start();
    await opened.finish();
    expect([await opened.days(), (await opened.streak(DAY)).streak]).toEqual([[], 0]);
    expect(await runsOf(opened.group, 'Ann')).toHaveLength(1);
  });
});
