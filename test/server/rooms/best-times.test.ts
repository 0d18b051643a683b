import { expect, test } from 'vitest';
import { hashSecret } from '../../../server/store/secrets.ts';
import { createRandom } from '../../../shared/engine/math/random.ts';
import { endSession, setInput } from '../../../shared/engine/net/session.ts';
import { only } from '../../../shared/engine/world/entities.ts';
import { Button, NO_INPUT } from '../../../shared/engine/world/input.ts';
import { caveMap } from '../../../shared/modes/caves/build.ts';
import { MODES } from '../../../shared/modes/index.ts';
import { SWING } from '../../../shared/modes/swing/mode.ts';
import { RACER } from '../../../shared/modes/swing/state.ts';
import { caveMatch } from '../../support/caves.ts';
import { createDatabase } from '../../support/database.ts';
import { createGroup } from '../../support/simulated-group.ts';

const GUEST = 'a-secret-of-the-browser-itself';
const CORRIDOR = ['%%%%%%%', '%*$..!%', '%%%%%%%'];

/** Plays a match alone in a room, and gives what the store then has for the guest. */
async function recordsAfter(request, play) {
  const database = await createDatabase({ maps: { corridor: caveMap('Corridor', CORRIDOR) } });
  const server = await database.start();
  const { room, players } = await server.play(request, 1, { guest: GUEST });
  await play(players[0], server, room);
  await server.settle(() => room.state.result?.replay);
  const { matches } = database.store;
  expect(await matches.history(hashSecret(GUEST))).toMatchObject([{ result: { winners: [0] } }]);
  return { room, times: await matches.bestTimes(hashSecret(GUEST)) };
}

const hold = (player, buttons) => setInput(player.session, { ...NO_INPUT, buttons });
const CAMPAIGN = { mode: 'caves', map: 'corridor', options: { style: 'campaign' } };
const COURSE = { mode: 'swing', map: 'meadow' };

test('a cleared cave gives a best time, with its replay', async () => {
  const { room, times } = await recordsAfter(CAMPAIGN, (player) => hold(player, Button.Right));
  const ticks = room.state.match.world.tables.cave[0].frame * 7;
  expect(ticks).toBeGreaterThanOrEqual(4 * 7);
  expect(times).toMatchObject([
    { mode: 'caves', map: { name: 'Corridor' }, ticks, replay: room.state.result.replay },
  ]);
});

test('a cave cleared in slow motion gives none', async () => {
  const { room, times } = await recordsAfter(CAMPAIGN, (player) => hold(player, Button.Right | Button.Slow));
  expect([times, room.state.result.ranking[0].ticks]).toEqual([[], undefined]);
});

test('a pause forfeits the time, and a race on one cave gives its winner one', () => {
  const paused = caveMatch(CORRIDOR);
  paused.tap(Button.Pause);
  paused.tap(Button.Pause);
  const race = caveMatch(CORRIDOR, { players: 2, style: 'race' });
  paused.play('RRRRRRRR');
  race.play('RRRRRRRR', '........');
  for (const match of [paused, race]) match.run(100);
  expect(paused.outcome()).toMatchObject({ winners: [0], times: [] });
  expect(race.outcome().times).toEqual([{ seat: 0, ticks: race.cave(0).frame * 7 }]);
});

test('a finished course gives a best time', { tags: 'slow' }, async () => {
  const { room, times } = await recordsAfter(COURSE, (player) => {
    const hands = SWING.bots.create(0, 3, createRandom(1));
    player.beforeFrame = () => setInput(player.session, hands(player.session.replica.prediction.world));
  });
  const ticks = only(room.state.match.world, RACER).passedAt;
  expect(times).toMatchObject([
    { mode: 'swing', map: { id: 'meadow' }, ticks, replay: room.state.result.replay },
  ]);
});

test('a course that a stand-in bot finishes gives none', async () => {
  const { room, times } = await recordsAfter(COURSE, (player, server, room) => {
    endSession(player.session);
    server.join(room, { spectate: true });
  });
  expect([times, room.state.result.ranking[0].ticks]).toEqual([[], undefined]);
});

test.each([
  ['that was instant', (ann) => ann.refresh()],
  [
    'that took two seconds',
    (ann, group) =>
      ann
        .closeTab()
        .then(() => group.pass(2000))
        .then(ann.refresh),
  ],
])('after a refresh %s, the result and the records agree on the time', async (_title, refresh) => {
  const maps = { corridor: caveMap('Corridor', CORRIDOR) };
  const group = await createGroup(['Ann'], CAMPAIGN, { modes: MODES, maps });
  const [ann] = group.people;
  await group.start();
  await refresh(ann, group);
  hold(ann, Button.Right);
  const [{ ticks }] = (await group.finish()).ranking;
  expect(await ann.bestTimes()).toMatchObject([{ ticks }]);
});

test('each pace has a best time of its own', async () => {
  const maps = { corridor: caveMap('Corridor', CORRIDOR) };
  const group = await createGroup(['Ann'], CAMPAIGN, { modes: MODES, maps });
  const [ann] = group.people;
  const shown = {};
  hold(ann, Button.Right);
  for (const pace of ['brisk', 'gentle']) {
    await ann.ask({ type: 'configure', options: { pace } });
    shown[pace] = (await group.play()).ranking[0].ticks;
  }
  expect(shown.brisk).toBeLessThan(shown.gentle);
  expect(
    Object.fromEntries((await ann.bestTimes()).map(({ options, ticks }) => [options.pace, ticks])),
  ).toEqual(shown);
});
