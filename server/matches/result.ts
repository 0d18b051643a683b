// How a match ends, and what is stored of it.

import type { Outcome, Strength } from '../../shared/engine/mode/mode.ts';
import {
  createParticipant,
  type Participant,
  type Result,
  resultOf,
} from '../../shared/engine/mode/result.ts';
import { sealInfo } from '../../shared/engine/replay/recorder.ts';
import { all, SEAT } from '../../shared/engine/world/entities.ts';
import { TICK_MS } from '../../shared/engine/world/units.ts';
import type { World } from '../../shared/engine/world/world.ts';
import type { FinishedMatch } from '../store/matches.ts';
import { flushMatch, type Match, type MatchStatus } from './match.ts';
import {
  awayMs,
  DEFAULT_STRENGTH,
  type MatchParticipant,
  type Occupant,
  scoreOf,
  syncParticipants,
} from './participants.ts';
import { rankResult } from './ranking.ts';
import { discardRecording, hasGap, queueWrite } from './recording.ts';

/** Whoever has been away for longer when the match ends has left it. A refresh is quicker. */
const LEFT_AFTER_MS = 5000;

const BOT_NAMES =
  'Bramble Pip Thistle Nutmeg Fern Cobble Sorrel Wick Tansy Burr Clover Midge Rowan Tuft Yarrow Moss'.split(
    ' ',
  );

export const botName = (index: number): string => BOT_NAMES[index % BOT_NAMES.length];

/** Returns the participants of a match that has no room, and a bot in every seat. */
export function botParticipants(world: World, bot: Strength): Participant[] {
  return all(world, SEAT).map(({ id, team }) =>
    createParticipant({ member: id, name: botName(id), bot, seat: id, team }, 0),
  );
}

function absentOf({ owner, world, occupants }: Match): Occupant[] {
  const nowMs = owner.services.nowMs();
  return occupants.filter(
    ({ participant, player }) => participant.from < world.tick && awayMs(player, nowMs) > LEFT_AFTER_MS,
  );
}

/** Marks those who are still away as having left, and returns the bots that have stood in for them. */
function dismissAbsent(match: Match): MatchParticipant[] {
  const { owner, world } = match;
  return absentOf(match).map(({ participant, player }) => {
    const awayTicks = Math.round(awayMs(player, owner.services.nowMs()) / TICK_MS);
    const tick = Math.max(participant.from, world.tick - awayTicks);
    const standIn = {
      ...participant,
      name: 'Stand-in',
      outfit: undefined,
      bot: DEFAULT_STRENGTH,
      from: tick,
    };
    participant.left = { tick, score: scoreOf(world, participant.seat) };
    return standIn;
  });
}

/** The history of a guest who stayed has no match that did not reach its end. */
function describe(match: Match, outcome: Outcome | null): Omit<FinishedMatch, 'replay'> {
  const { mode, map, world, recording } = match;
  const { setup, tick: ticks } = world;
  const participants = match.participants.filter(({ from }) => from <= ticks);
  const { result, runs } = rankResult(match, outcome, resultOf(mode, world, outcome, participants));
  // A guest's history keeps the last of their rows, which on a shared screen should be its first player's.
  const localOf = ({ member }: Participant): number =>
    match.owner.members.find(({ id }) => id === member)?.local ?? 0;
  const guests = participants
    .toSorted((a, b) => localOf(b) - localOf(a))
    .flatMap(({ guestHash: guest, seat, member, left }) => {
      const row = result.ranking.find((each) => each.member === member && each.left === !!left);
      return guest && (outcome || left) ? { guest, seat, member, ticks: row?.ticks } : [];
    });
  const summary = {
    mode: setup.mode,
    map: { id: setup.map, name: map.name },
    options: setup.options,
    ticks,
    result,
  };
  return { match: recording.id, setup, summary, guests, runs };
}

/** Call it after every change of seats. Whoever has left gets a row in their history, which the match's end replaces. */
export function syncSeats(match: Match): void {
  if (syncParticipants(match) && !match.policy.isPersistent)
    queueWrite(match.owner, { type: 'interim', ...describe(match, null), replay: null });
}

export interface Ending {
  readonly result: Result;
  readonly replayId?: string;
  /** Whether it was played to its outcome. */
  readonly isComplete: boolean;
}

/** Sends the last snapshot, and queues the result and the replay, if there is one, to be stored together. */
export function finishMatch(match: Match, outcome: Outcome | null): Ending {
  const { owner, recording, world, policy, map } = match;
  const standIns = dismissAbsent(match);
  const finished = describe(match, outcome);
  const { result } = finished.summary;
  flushMatch(match);
  recording.isEnded = true;
  const hasReplay = policy.hasReplay && !hasGap(match) && recording.size > 0;
  const info = hasReplay ? sealInfo(world, map, [...match.participants, ...standIns], result) : null;
  const replay = info && { info, size: recording.size + info.length };
  queueWrite(owner, { type: 'finish', ...finished, replay }, recording);
  return { result, replayId: info ? recording.id : undefined, isComplete: outcome !== null };
}

export const hasLeaver = ({ participants }: MatchStatus): boolean =>
  participants.some(({ bot, left }) => !bot && left);

/** Ends a match early. It is kept only if a person has left it, since their history must say so. */
export function stopMatch(match: Match): void {
  if (hasLeaver(match) || absentOf(match).length > 0) finishMatch(match, null);
  else discardRecording(match);
}
