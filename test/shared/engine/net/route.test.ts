import { expect, test } from 'vitest';
import { pack } from '../../../../shared/engine/net/codec/msgpack.ts';
import { openSession, pollSession } from '../../../../shared/engine/net/session.ts';
import { createFakeClock } from '../../../support/fake-clock.ts';

const WELCOME = { type: 'welcome', member: 0, token: 'token' };
const NODES = { type: 'nodes', urls: ['a', 'b', 'c'] };
const bye = (reason, url) => ({ type: 'bye', reason, message: '', retry: true, ...(url && { url }) });

/** The addresses that a session dials in so long. Each answers with its notices, and one that has none is dead. */
async function dialled(answers, ms) {
  const clock = createFakeClock();
  const addresses = [];
  const session = openSession({
    nowMs: clock.nowMs,
    connect(events, address) {
      addresses.push(address || 'home');
      clock.after(5, () => {
        for (const notice of answers[address || 'home'] ?? []) events.message(pack(notice));
        if (session.status !== 'open') events.close();
      });
      return { send() {}, close() {} };
    },
  });
  while (clock.nowMs() < ms) {
    await clock.run(10);
    pollSession(session);
  }
  return addresses;
}

test("a client goes straight to the room's owner", async () => {
  expect(await dialled({ home: [NODES, bye('moved', 'b')], b: [WELCOME] }, 10)).toEqual(['home', 'b']);
});

test('while the owner is dead it keeps asking the node that answers, twice a second', async () => {
  const addresses = await dialled({ home: [NODES, bye('moved', 'b')] }, 4000);
  expect(addresses.join(' ')).toMatch(/^(home b ?){8,10}$/);
});

test('when nobody knows where the room is, it asks each node in turn', async () => {
  const lost = [NODES, bye('unavailable')];
  expect(await dialled({ home: lost, a: lost, c: [WELCOME] }, 3000)).toEqual(['home', 'a', 'b', 'c']);
});

test('nodes that send it to each other do not make it spin', async () => {
  const addresses = await dialled(
    { home: [bye('moved', 'a')], a: [bye('moved', 'b')], b: [bye('moved', 'a')] },
    4000,
  );
  expect(addresses.length).toBeLessThan(12);
});
