// Real sessions on real sockets, for a server that runs anywhere on this machine.

import { expect, onTestFinished, vi } from 'vitest';
import { openTransport } from '../../server/connect/transport.ts';
import { verifyReplay } from '../../server/matches/replay-files.ts';
import { findMode } from '../../shared/engine/mode/mode.ts';
import {
  endSession,
  openSession,
  pollSession,
  sendRequest,
  setInput,
} from '../../shared/engine/net/session.ts';
import { readReplay } from '../../shared/engine/replay/format.ts';
import { MODES } from '../../shared/modes/index.ts';
import { createMasher } from './mash.ts';

export const SHORT_MATCH = { mode: 'ricochet', map: 'shed', bots: 1, options: { seconds: '20' } };

export const eventually = (condition) => vi.waitUntil(condition, { timeout: 120_000, interval: 50 });

export async function openRoomAt(url, request, headers = {}) {
  const response = await fetch(`${url}api/rooms`, {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...headers },
    body: JSON.stringify(request),
  });
  return { status: response.status, ...(await response.json()) };
}

/** Someone who plays until the test ends, by default with keys pressed at random. */
export function joinAt(url, { headers, nextInput = createMasher(1), ...hello }) {
  const session = openSession({
    name: 'Player',
    nowMs: () => performance.now(),
    rulesFor: (mode) => findMode(MODES, mode)?.rules,
    connect: (events, address) => openTransport(new URL('ws', address || url), events, { headers }),
    ...hello,
  });
  const frames = setInterval(() => {
    setInput(session, nextInput());
    pollSession(session);
  }, 33);
  onTestFinished(() => {
    clearInterval(frames);
    endSession(session);
  });
  return session;
}

/** Resolves to the host's session, once the match is under way. */
export async function startMatchAt(url, hello = {}) {
  const { code, hostToken } = await openRoomAt(url, SHORT_MATCH);
  const session = joinAt(url, { code, hostToken, ...hello });
  await eventually(() => session.room);
  sendRequest(session, { type: 'start' });
  await eventually(() => session.room.phase === 'play');
  return session;
}

export async function replayAt(url, id) {
  const response = await fetch(`${url}api/replays/${id}`);
  expect(response.status).toBe(200);
  return readReplay(new Uint8Array(await response.arrayBuffer()));
}

export async function expectWholeReplay(url, id) {
  const replay = await replayAt(url, id);
  expect([replay.from, verifyReplay(MODES, replay)]).toEqual([0, { hashes: expect.any(Number) }]);
  expect(replay.to).toBeGreaterThanOrEqual(20 * 60);
}

/** Plays to the end, and resolves to the replay's id. */
export async function playMatchAt(url) {
  const session = await startMatchAt(url);
  const id = await eventually(() => session.room.result?.replay);
  expect([session.totals.desyncs, session.isOutdated]).toEqual([0, false]);
  return id;
}

/** The page, and every file that it names. */
export async function expectPageAt(url) {
  const page = await (await fetch(url)).text();
  const files = [...page.matchAll(/(?:src|href)="([^"]+)"/g)].map(([, path]) => new URL(path, url));
  expect(files.filter(({ pathname }) => pathname.endsWith('.js'))).not.toEqual([]);
  for (const file of files) expect([file.href, (await fetch(file)).status]).toEqual([file.href, 200]);
  expect(page).toMatch(/"og:image" content="https?:[^"]+\/preview.jpg"/);
  const notices = await (await fetch(new URL('licenses.txt', url))).text();
  for (const part of [
    /^Tumbledown\n=+\n\nMIT/,
    /^fastify \d/m,
    /^pg \d/m,
    /^preact \d/m,
    /SIL OPEN FONT LICENSE/,
  ])
    expect(notices).toMatch(part);
}
