// A room as it is stored: everything but its sockets, its chat and its world. Secrets are in it only as hashes.
// Each field that release 0.1.0 lacked has a default, so that its records are read as they are.

import * as v from 'valibot';
import { MAX_PARTICIPANTS, type Result } from '../../shared/engine/mode/result.ts';
import { INT32, integer, list, OUTFIT, text, validate } from '../../shared/engine/net/codec/validate.ts';
import { MAX_PEOPLE } from '../../shared/engine/net/protocol.ts';
import { RESULT } from '../../shared/engine/replay/format.ts';
import { BadInput } from '../../shared/engine/world/bad-input.ts';
import { MAX_SEATS, NOBODY } from '../../shared/engine/world/entities.ts';
import { hasGap } from '../matches/recording.ts';
import type { RunningMatch } from '../matches/running.ts';
import { cupModes, type RoomCup } from './cup.ts';
import { createMember, MAX_ABSENT, type Member } from './members.ts';
import { MAX_BANS } from './presence.ts';
import type { Room } from './room.ts';

const WORD = text(64);
const NAME = text(256);
const COUNT = v.optional(INT32, 0);
const FLAG = v.optional(v.boolean(), false);
const STRENGTH = v.picklist([0, 1, 2, 3]);
const MAX_MEMBERS = MAX_PEOPLE + MAX_SEATS;

const MEMBER = v.object({
  ...{ id: INT32, name: NAME, seat: INT32, bot: STRENGTH, tokenHash: WORD, guestHash: WORD },
  ...{ team: COUNT, chosenTeam: COUNT, seatOrder: COUNT, hasPlayed: FLAG, sitsOut: FLAG, isFiller: FLAG },
  ...{ owner: v.optional(INT32, NOBODY), local: COUNT },
  outfit: v.optional(OUTFIT),
  role: v.optional(v.picklist(['screen', 'controller', 'bigScreen']), 'screen'),
});

const PARTICIPANT = v.object({
  ...{ member: INT32, name: NAME, bot: STRENGTH, seat: INT32, team: INT32, from: INT32, guestHash: WORD },
  left: v.optional(v.object({ tick: INT32, score: INT32 })),
  outfit: v.optional(OUTFIT),
  counts: v.record(WORD, INT32),
  isAssisted: v.boolean(),
});

const CUP = v.object({
  modes: v.optional(list(WORD, 32)),
  matches: COUNT,
  played: INT32,
  held: v.optional(v.boolean(), true),
  next: WORD,
  table: list(
    v.object({ member: INT32, points: INT32, gained: INT32, played: v.optional(INT32) }),
    MAX_MEMBERS + MAX_ABSENT + MAX_PARTICIPANTS,
  ),
});

const RECORD = v.object({
  version: v.literal(1),
  hostTokenHash: WORD,
  isPublic: v.boolean(),
  isLocked: FLAG,
  rotation: v.optional(v.picklist(['turns', 'winners']), 'turns'),
  /** The room's MatchConfig. */
  choice: v.object({ mode: WORD, map: WORD, options: v.record(WORD, WORD) }),
  seed: v.optional(integer(0, 0xffffffff)),
  members: list(MEMBER, MAX_MEMBERS),
  absent: v.optional(list(MEMBER, MAX_ABSENT), []),
  queue: v.optional(list(INT32, MAX_PEOPLE), []),
  host: v.optional(INT32),
  chosenHost: v.optional(INT32),
  bans: v.optional(list(WORD, MAX_BANS), []),
  nextMemberId: INT32,
  epoch: INT32,
  /** The running match, if there is one. Release 0.1.0 stored `assistedSeats` in place of its participants. */
  match: v.optional(
    v.object({
      id: WORD,
      participants: v.optional(list(PARTICIPANT, MAX_PARTICIPANTS)),
      assistedSeats: v.optional(list(INT32, 64)),
    }),
  ),
  result: v.nullable(RESULT),
  playlist: v.nullish(CUP, null),
  savedWorlds: v.record(text(2000), WORD),
  /** It is set for a new room that starts its match as soon as its node has loaded it. */
  skipsLobby: v.optional(v.boolean()),
});

export type RoomRecord = v.InferOutput<typeof RECORD>;

/** Returns the match that the record names: the room's, unless that has ended or been given up. */
export const unfinishedMatch = ({ state: { match } }: Room): RunningMatch | undefined =>
  match?.recording.isEnded ? undefined : match;

const storedMember = ({
  connection,
  awaySinceMs,
  followed,
  isIdle,
  ...rest
}: Member): RoomRecord['members'][number] => rest;

export function recordOf(room: Room, skipsLobby?: boolean): string {
  const {
    hostTokenHash,
    isPublic,
    isLocked,
    rotation,
    config,
    seed,
    chosenHost,
    bans,
    nextMemberId,
    epoch,
    state,
  } = room;
  const match = unfinishedMatch(room);
  const storedCup = ({ standings, modes, ...rest }: RoomCup): RoomRecord['playlist'] => ({
    ...rest,
    modes: [...modes],
    table: [...standings],
  });
  return JSON.stringify({
    ...{
      version: 1,
      hostTokenHash,
      isPublic,
      isLocked,
      rotation,
      seed,
      chosenHost,
      bans,
      nextMemberId,
      epoch,
      skipsLobby,
    },
    choice: { mode: config.mode.rules.name, map: config.map.id, options: config.options },
    members: room.members.map(storedMember),
    absent: room.absent.map(storedMember),
    queue: room.queue.map(({ id }) => id),
    host: room.host?.id,
    match: match && {
      id: match.recording.id,
      participants: match.participants as v.InferOutput<typeof PARTICIPANT>[],
    },
    // The record is stored together with the replay, so it can name the replay already.
    result:
      state.phase === 'results'
        ? { ...state.result, replay: state.match && hasGap(state.match) ? undefined : state.replayId }
        : null,
    playlist: room.cup && storedCup(room.cup),
    savedWorlds: room.savedWorlds,
  } satisfies RoomRecord);
}

export function readRecord(stored: string): RoomRecord {
  try {
    return validate(RECORD, JSON.parse(stored), "The room's record");
  } catch (error) {
    throw error instanceof SyntaxError ? new BadInput("The room's record is damaged.") : error;
  }
}

/** A result from release 0.1.0 names no members, so each row goes to whoever has its seat and its name. */
function withMembers(result: Result, members: readonly Member[]): Result {
  const ranking = result.ranking.map((row) => {
    const member = members.find(({ seat, name }) => row.member < 0 && seat === row.seat && name === row.name);
    return member ? { ...row, member: member.id, bot: member.bot } : row;
  });
  return { ...result, ranking };
}

/** Gives a new room all that the record holds, except its match. Every person starts as away. */
export function applyRecord(room: Room, record: RoomRecord): void {
  const { isPublic, isLocked, rotation, seed, bans, nextMemberId, epoch, savedWorlds, playlist, result } =
    record;
  const nowMs = room.services.nowMs();
  const restore = (stored: RoomRecord['members'][number]): Member =>
    createMember({ ...stored, awaySinceMs: stored.bot ? null : nowMs });
  const members = record.members.map(restore);
  Object.assign(room, {
    isPublic,
    isLocked,
    rotation,
    seed,
    bans,
    nextMemberId,
    epoch,
    savedWorlds,
    members,
  });
  room.absent = record.absent.map(restore);
  room.queue = record.queue.flatMap((id) => members.filter((member) => member.id === id));
  room.host = members.find(({ id }) => id === record.host) ?? null;
  room.chosenHost = record.chosenHost ?? record.host;
  if (result)
    room.state = { phase: 'results', result: withMembers(result, members), replayId: result.replay };
  if (!playlist) return;
  const { table, modes = cupModes(room.services.modes), ...rest } = playlist;
  room.cup = {
    ...rest,
    modes,
    standings: table.map(({ played = playlist.played, ...row }) => ({ ...row, played })),
  };
}
