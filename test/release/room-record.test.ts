import { expect, test } from 'vitest';
import { MODES } from '../../shared/modes/index.ts';
import { createGroup } from '../support/simulated-group.ts';

const ANNS_TOKEN = 'HMHK384NF8PH6Q37ML2NNEM8T7';

/** Release 0.1.0 stored this after Bob had won Four Corners, and Ricochet had ended 0 to 0. Cy watched. */
const RECORD =
  '{"version":1,"hostTokenHash":"A8Hq6sjuO59z371TkU7Io0kNE2P2Rnw_GBegcLyp6f0","isPublic":true,"choice":{"mode":"ricochet","map":"knot","options":{"style":"versus","speed":"normal","seconds":"60"}},"members":[{"id":0,"name":"Ann","seat":0,"bot":0,"tokenHash":"49bRHbUZlI959B9cFCHu-3PJPovDXG2_M3po3-Nb4YM","guestHash":"yXqV6gJKDyezGPIPxJnM5iQ1kAc7fPsY1GZuB2mV0mM"},{"id":1,"name":"Bob","seat":1,"bot":0,"tokenHash":"-YyC4IiQSY8EUqeu87Oy19deymXnl-lSP0t3eZMPDyw","guestHash":"gZ6N1v7fb0pes2UmTr7o-RDX1Zg0mWDXm0iPZR2OJZU"},{"id":2,"name":"Cy","seat":-1,"bot":0,"tokenHash":"iHowOK7niZuYpZx4iDObfDVMLk7yx6xMhl3uMXVYP1Q","guestHash":""}],"host":0,"nextMemberId":3,"epoch":2,"result":{"winners":[0,1],"ranking":[{"seat":0,"name":"Ann","team":0,"score":0},{"seat":1,"name":"Bob","team":0,"score":0}],"replay":"JKKSQWNPPP6JRPKVWFGSHNFSPA"},"playlist":{"played":2,"next":"caves","table":[{"member":1,"points":20,"gained":10},{"member":0,"points":10,"gained":10}]},"savedWorlds":{}}';

test('a room of release 0.1.0 opens with its people, its draw and its playlist, which goes on', async () => {
  const group = await createGroup([], {}, { modes: MODES });
  await group.server.shutDown();
  await group.database.driver.batch([{ sql: 'UPDATE rooms SET record = $1', values: [RECORD] }]);
  await group.restart('crash');
  const ann = await group.join('Ann', { token: ANNS_TOKEN });
  const bob = await group.join('Bob');
  await group.pass(20_000);
  expect(group.room).toMatchObject({
    ...{ phase: 'results', public: true, host: ann.id, queue: [], locked: false, startsInMs: null },
    members: [
      { id: ann.id, name: 'Ann', seat: 0 },
      { id: bob.id, name: 'Bob', seat: 1 },
      { name: 'Cy', seat: -1 },
    ],
    result: {
      replay: 'JKKSQWNPPP6JRPKVWFGSHNFSPA',
      ranking: [
        { name: 'Ann', place: 1, outcome: 'drew' },
        { name: 'Bob', place: 1, outcome: 'drew' },
      ],
    },
  });
  expect(group.room.playlist).toEqual({
    ...{
      modes: MODES.filter(({ cup }) => cup).map(({ rules }) => rules.name),
      matches: 0,
      held: true,
      played: 2,
      next: 'caves',
    },
    table: [
      { member: bob.id, name: 'Bob', bot: 0, points: 20, gained: 10, played: 2, place: 1 },
      { member: ann.id, name: 'Ann', bot: 0, points: 10, gained: 10, played: 2, place: 2 },
    ],
  });
  await group.start();
  expect(group.room).toMatchObject({ mode: 'caves', playlist: { played: 2 } });
});
