import { expect, test } from 'vitest';
import { addLocalPlayer, setInput } from '../../../../shared/engine/net/session.ts';
import { MODES } from '../../../../shared/modes/index.ts';
import { CREATURE_LAW } from '../../../../shared/modes/wildfire/creatures.ts';
import { createMasher } from '../../../support/mash.ts';
import { createSimulatedServer, FAR } from '../../../support/simulated-server.ts';

/** Only the server moves Wildfire's animals, so one that steps in the way corrects even a lone player. */
const modes = MODES.map((mode) => ({
  ...mode,
  rules: { ...mode.rules, laws: mode.rules.laws.filter((law) => law !== CREATURE_LAW) },
}));

/** Four people press anything for 8 s, on a slow link. `share` tells whether they have one socket or four. */
async function mash(request, share) {
  const server = createSimulatedServer({ link: FAR, modes });
  const room = await server.open(request);
  const players = Array.from({ length: share ? 1 : 4 }, () => server.join(room));
  const [{ session, ask }] = players;
  if (share) for (const local of [1, 2, 3]) addLocalPlayer(session, local, '');
  await server.until(() => session.room?.members.length === 4);
  (players.find((each) => each.session.member === session.room.host) ?? { ask }).ask({ type: 'start' });
  await server.until(() => room.state.phase === 'play');
  await server.run(500);
  const mashers = [1, 2, 3, 4].map((seed) => createMasher(seed));
  players[0].beforeFrame = () => {
    for (const [index, next] of mashers.entries())
      share ? setInput(session, next(), index) : setInput(players[index].session, next());
  };
  await server.run(8000);
  expect(server.seen).toMatchObject({ errors: [], dropped: [], desyncs: 0 });
  return session.replica;
}

const REQUESTS = [
  { mode: 'corners' },
  { mode: 'ricochet', options: { style: 'versus' } },
  { mode: 'archery' },
  { mode: 'swing' },
  { mode: 'caves', options: { style: 'race' } },
  { mode: 'caves', options: { style: 'together' } },
  { mode: 'wildfire' },
];

test.each(REQUESTS)(
  'in $mode, four on one socket correct nobody, as on four they do',
  { tags: 'slow' },
  async (request) => {
    const shared = await mash(request, true);
    expect(shared.own.map(({ seat }) => seat).sort()).toEqual([0, 1, 2, 3]);
    expect([shared.corrections, shared.inputDelay]).toEqual([{}, 0]);
    expect((await mash(request, false)).corrections).not.toEqual({});
  },
);
