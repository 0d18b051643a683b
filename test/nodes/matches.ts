import { expect } from 'vitest';
import { sendRequest } from '../../shared/engine/net/session.ts';
import { eventually, expectWholeReplay, joinAt, openRoomAt, SHORT_MATCH } from '../support/player.ts';

export const tickOf = ({ replica }) => replica?.reader.world.tick ?? 0;

/** A match with one person and one bot, under way. `resumes` has each keyframe that followed the first. */
export async function startMatch(url, request = SHORT_MATCH) {
  const { code, hostToken } = await openRoomAt(url, request);
  const match = { code, resumes: [], results: new Set(), seenTick: null };
  match.session = joinAt(url, {
    code,
    hostToken,
    onStatus(status) {
      if (status === 'reconnecting') match.seenTick = tickOf(match.session);
    },
    onMessage({ type, state, result }) {
      if (type === 'keyframe' && match.seenTick !== null)
        match.resumes.push({ tick: state.tick, seenTick: match.seenTick });
      if (type === 'room' && result) match.results.add(JSON.stringify(result.ranking));
    },
  });
  await eventually(() => match.session.room);
  sendRequest(match.session, { type: 'start' });
  await eventually(() => tickOf(match.session) > 60);
  return match;
}

/** It has come back, and its countdown is over. */
export const playsOn = ({ session, resumes }) =>
  session.status === 'open' && tickOf(session) > resumes[0]?.tick;

/** Each ends with one result, in the seat that it began with, and with a whole replay that verifies. */
export async function expectAllToFinish({ url, query }, matches) {
  for (const { session, results } of matches) {
    await expectWholeReplay(url, await eventually(() => session.room.result?.replay));
    expect([results.size, session.totals.desyncs, session.room.members.length]).toEqual([1, 0, 2]);
  }
  const stored = await query('SELECT id FROM matches');
  expect(stored.map(({ id }) => id).sort()).toEqual(
    matches.map(({ session }) => session.room.result.replay).sort(),
  );
}
