// A room as it is stored: everything but its sockets and its world. Secrets are in it only as hashes.
import * as v from 'valibot';
import { INT32, integer, list, text, validate } from '../../shared/engine/net/codec/validate.ts';
import type { Playlist, Result } from '../../shared/engine/net/protocol.ts';
import { RESULT } from '../../shared/engine/replay/format.ts';
import { BadInput } from '../../shared/engine/world/bad-input.ts';
import type { Match } from '../matches/match.ts';
import { seated, seatsOf } from './members.ts';
import type { Room } from './room.ts';

const WORD = text(64);

const MEMBER = v.object({
  id: INT32,
  name: text(256),
  seat: INT32,
  bot: v.picklist([0, 1, 2, 3]),
  tokenHash: WORD,
  guestHash: WORD,
});

const STANDING = v.object({ member: INT32, points: INT32, gained: INT32 });

const RECORD = v.object({
  version: v.literal(1),
  hostTokenHash: WORD,
  isPublic: v.boolean(),
  /** The room's MatchConfig. */
  choice: v.object({ mode: WORD, map: WORD, options: v.record(WORD, WORD) }),
  seed: v.optional(integer(0, 0xffffffff)),
  members: list(MEMBER, 64),
  host: v.optional(INT32),
  nextMemberId: INT32,
  epoch: INT32,
  /** The running match, if there is one. */
  match: v.optional(v.object({ id: WORD, assistedSeats: list(INT32, 64) })),
  result: v.nullable(RESULT),
  playlist: v.nullish(v.object({ played: INT32, next: WORD, table: list(STANDING, 64) }), null),
  savedWorlds: v.record(text(2000), WORD),
  /** Set for a new room that starts its match as soon as its node has loaded it. */
  skipsLobby: v.optional(v.boolean()),
});

type RoomRecord = Omit<v.InferOutput<typeof RECORD>, 'result' | 'playlist'> & {
  readonly result: Result | null;
  readonly playlist: Playlist | null;
};

/** Returns the match that the record names: the room's, unless that has ended or been given up. */
export const unfinishedMatch = ({ state: { match } }: Room): Match | undefined =>
  match?.recording.isEnded ? undefined : match;

export function recordOf(room: Room, skipsLobby?: boolean): string {
  const { hostTokenHash, isPublic, config, seed, nextMemberId, epoch, state, savedWorlds } = room;
  const match = unfinishedMatch(room);
  return JSON.stringify({
    version: 1,
    hostTokenHash,
    isPublic,
    choice: { mode: config.mode.rules.name, map: config.map.id, options: config.options },
    seed,
    members: room.members.map(({ id, name, seat, bot, tokenHash, guestHash }) => {
      return { id, name, seat, bot, tokenHash, guestHash };
    }),
    host: room.host?.id,
    nextMemberId,
    epoch,
    match: match && { id: match.recording.id, assistedSeats: [...match.assistedSeats] },
    // The record is stored together with the replay, so it can name the replay already.
    result: state.phase === 'results' ? { ...state.result, replay: state.replayId } : null,
    playlist: room.playlist,
    savedWorlds,
    skipsLobby,
  } satisfies RoomRecord);
}

export function readRecord(stored: string): RoomRecord {
  try {
    return validate(RECORD, JSON.parse(stored), "The room's record");
  } catch (error) {
    throw error instanceof SyntaxError ? new BadInput("The room's record is damaged.") : error;
  }
}

/** The record goes into the write queue's next batch, and describes the room as it is by then. */
export function queueRecord(room: Room): void {
  const { code, leaseEpoch } = room;
  room.services.writeQueue.records.set(code, () => ({
    type: room.isClosed ? 'close' : 'room',
    code,
    leaseEpoch,
    record: recordOf(room),
    listing: listingOf(room),
  }));
}

/** Returns the room's entry in the list of public rooms, as JSON, if it has one. */
export function listingOf(room: Room): string | null {
  const { code, config, state } = room;
  if (!room.isPublic || room.isClosed) return null;
  return JSON.stringify({
    code,
    mode: config.mode.rules.name,
    phase: state.phase,
    map: config.map.name,
    players: seated(room).length,
    seats: seatsOf(room).max,
  });
}
