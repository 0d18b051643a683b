// A room: a group of people, and the match that they are playing.
import type { Playlist, Result, RoomInfo } from '../../shared/engine/net/protocol.ts';
import { NOBODY } from '../../shared/engine/world/entities.ts';
import type { MatchConfig } from '../matches/config.ts';
import { type Match, type MatchOwner, publishMatch } from '../matches/match.ts';
import { labelOf } from '../store/secrets.ts';
import { broadcast, type CloseReason, disconnect } from './connection.ts';
import { advanceMatch, unloadMatch } from './match-lifecycle.ts';
import { isRunning, type Member, seatsOf, updatePresence } from './members.ts';
import { queueRecord } from './record.ts';
import type { RoomServices } from './registry.ts';

/** Being away is a matter of seconds, and checking for it touches every socket's memory. */
const PRESENCE_EVERY_MS = 100;
const CLOSE_WHEN_EMPTY_MS = 60_000;
/** A persistent world is costly to keep and comes back with its link, so it waits only for a refresh. */
const PARK_WHEN_EMPTY_MS = 5000;

export type RoomState =
  | { readonly phase: 'lobby'; readonly match?: undefined }
  /** A match that was brought back from the store `awaitsPeople`: it stands still until someone is there. */
  | { readonly phase: 'countdown'; readonly match: Match; awaitsPeople: boolean }
  | { readonly phase: 'play'; readonly match: Match }
  /** After a restart there is no match. The result gets the `replayId` once the replay is stored. */
  | {
      readonly phase: 'results';
      readonly match?: Match;
      readonly result: Result;
      readonly replayId?: string;
    };

export interface Room extends MatchOwner {
  readonly hostTokenHash: string;
  readonly services: RoomServices;
  readonly creatorAddress: string;
  /** Which part of the frame it ticks in. */
  readonly slot: number;
  isPublic: boolean;
  config: MatchConfig;
  playlist: Playlist | null;
  /** This is for the first match only. Later ones draw their own. */
  seed: number | undefined;
  state: RoomState;
  members: Member[];
  host: Member | null;
  nextMemberId: number;
  /** Counts the room's matches. */
  epoch: number;
  /** The recording of each persistent world that it has played, by level. */
  readonly savedWorlds: Record<string, string>;
  /** The host's requests, which may wait for a map or a world, run one after another. */
  hostRequests: Promise<void>;
  pendingHostRequests: number;
  /** Whether it has changed since its members were last told and its record was last queued. */
  isDirty: boolean;
  presenceCheckedAtMs: number;
  occupiedAtMs: number;
  hasBeenOccupied: boolean;
  isClosed: boolean;
}

function describeRoom(room: Room): RoomInfo {
  const { state } = room;
  const { mode, map, options } = room.config;
  return {
    type: 'room',
    code: room.code,
    phase: state.phase,
    public: room.isPublic,
    mode: mode.rules.name,
    map: { id: map.id, name: map.name, author: map.author },
    options,
    seats: seatsOf(room),
    host: room.host?.id ?? NOBODY,
    members: room.members.map(({ id, name, seat, bot, awaySinceMs }) => ({
      id,
      name,
      seat,
      bot,
      away: awaySinceMs !== null,
    })),
    result: state.phase === 'results' ? state.result : null,
    playlist: room.playlist,
  };
}

export function closeRoom(room: Room, reason: CloseReason): void {
  if (room.isClosed) return;
  room.isClosed = true;
  room.services.log.info({ room: labelOf(room), reason }, 'A room closed');
  // A world that failed in mid-step must not replace its last good save.
  if (reason === 'fault' && room.state.match?.policy.isPersistent) room.services.loadedWorlds.delete(room);
  else unloadMatch(room);
  queueRecord(room);
  for (const { connection } of room.members) if (connection) disconnect(connection, reason);
}

/** Another node runs the room now. Nothing more is saved, and its players are told to reconnect. */
export function closeMovedRoom(room: Room): void {
  const { services } = room;
  room.isClosed = true;
  if (isRunning(room)) room.state = { phase: 'lobby' };
  services.log.warn({ room: labelOf(room) }, 'A room has passed to another node, and stops here');
  services.loadedWorlds.delete(room);
  services.writeQueue.records.delete(room.code);
  for (const { connection } of room.members) if (connection) disconnect(connection, 'moved');
}

/** A fault in one room ends that room alone. */
export function closeForFault(room: Room, error: unknown): void {
  const { setup, tick } = room.state.match?.world ?? {};
  room.services.log.error({ err: error, room: labelOf(room), setup, tick }, 'A room failed');
  closeRoom(room, 'fault');
}

export function tickRoom(room: Room, nowMs: number): void {
  if (room.isDirty || nowMs - room.presenceCheckedAtMs >= PRESENCE_EVERY_MS) {
    room.presenceCheckedAtMs = nowMs;
    updatePresence(room, nowMs);
  }
  // However many changes a tick has seen, they are told once, and before any keyframe that depends on them.
  if (room.isDirty) {
    room.isDirty = false;
    broadcast(room, describeRoom(room));
    queueRecord(room);
  }
  advanceMatch(room);
  const parks = room.hasBeenOccupied && room.state.phase === 'play' && room.state.match.policy.isPersistent;
  if (nowMs - room.occupiedAtMs >= (parks ? PARK_WHEN_EMPTY_MS : CLOSE_WHEN_EMPTY_MS))
    closeRoom(room, 'closed');
}

/** Sends and records what the latest tick did, if a snapshot is due. */
export function publishRoom(room: Room): void {
  const { match } = room.state;
  if (!match) return;
  const { recording } = match;
  publishMatch(match);
  // The record names the recording, so the two must be stored together.
  if (match.recording !== recording) queueRecord(room);
}
