import type { Phase, Playlist, Result, RoomInfo } from '../../shared/engine/net/protocol.ts';
import { NOBODY } from '../../shared/engine/world/entities.ts';
import { sendKeyframes } from '../matches/broadcast.ts';
import type { MatchConfig } from '../matches/config.ts';
import { type Match, publishMatch, tickMatch } from '../matches/match.ts';
import { broadcast, type CloseReason, disconnect } from './connection.ts';
import { unloadMatch } from './match-lifecycle.ts';
import { type Member, seatsOf, updatePresence } from './members.ts';
import { queueRecord } from './record.ts';
import type { RoomServices } from './registry.ts';
import { labelOf } from '../store/secrets.ts';

/** Who is away is a matter of seconds, and asking touches every socket's memory. */
const PRESENCE_EVERY_MS = 100;
const CLOSE_WHEN_EMPTY_MS = 60_000;
/** A vast world is costly to keep and comes back with its link, so it waits only for a refresh. */
const PARK_WHEN_EMPTY_MS = 5000;

export function describeRoom(room: Room): RoomInfo {
  const { mode, map, options } = room.config;
  return {
    type: 'room',
    code: room.code,
    phase: room.phase,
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
    result: room.result,
    playlist: room.playlist,
  };
}

export function closeRoom(room: Room, reason: CloseReason): void {
  if (room.isClosed) return;
  room.isClosed = true;
  room.services.log.info({ room: labelOf(room), reason }, 'A room closed');
  // A world that failed in mid-step must not replace its last good save.
  if (reason === 'fault' && room.match?.recording.isVast) room.services.loadedWorlds.delete(room);
  else unloadMatch(room);
  queueRecord(room);
  for (const { connection } of room.members) if (connection) disconnect(room.services, connection, reason);
}

/** Another node has it now. Nothing more is saved, and its players go and look for it. */
export function closeMovedRoom(room: Room): void {
  const { services } = room;
  Object.assign(room, { isClosed: true, match: null });
  services.log.warn({ room: labelOf(room) }, 'A room has passed to another node, and stops here');
  services.loadedWorlds.delete(room);
  services.writeQueue.records.delete(room.code);
  for (const { connection } of room.members) if (connection) disconnect(services, connection, 'moved');
}

/** A fault in one room ends that room alone. */
export function closeForFault(room: Room, error: unknown): void {
  room.services.log.error(
    { err: error, room: labelOf(room), setup: room.match?.world.setup, tick: room.match?.world.tick },
    'A room failed',
  );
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
  if (room.match && room.phase === 'results') sendKeyframes(room, room.match);
  else if (room.match && !room.awaitsPeople) tickMatch(room, room.match);
  const parks = room.hasBeenOccupied && room.phase === 'play' && room.match?.recording.isVast;
  if (nowMs - room.occupiedAtMs >= (parks ? PARK_WHEN_EMPTY_MS : CLOSE_WHEN_EMPTY_MS))
    closeRoom(room, 'closed');
}

/** Sends and records what the latest tick did, if a snapshot is due. */
export function publishRoom(room: Room): void {
  if (room.match) publishMatch(room, room.match);
}

export interface Room {
  readonly code: string;
  /** With several nodes, what it writes counts only while the database has this epoch for it. */
  readonly leaseEpoch: number;
  readonly hostTokenHash: string;
  readonly services: RoomServices;
  readonly creatorAddress: string;
  /** Which part of the frame it ticks in. */
  readonly slot: number;
  isPublic: boolean;
  config: MatchConfig;
  playlist: Playlist | null;
  /** For the first match only. Later ones draw their own. */
  seed: number | undefined;
  phase: Phase;
  members: Member[];
  host: Member | null;
  nextMemberId: number;
  epoch: number;
  match: Match | null;
  result: Result | null;
  /** The result's replay, from before it is safe to show. */
  replayId: string | undefined;
  /** The recording of each vast world that it has played, by level. */
  readonly savedWorlds: Record<string, string>;
  /** The host's requests, which may wait for a map or a world, run one after another. */
  hostRequests: Promise<void>;
  pendingHostRequests: number;
  isDirty: boolean;
  presenceCheckedAtMs: number;
  occupiedAtMs: number;
  hasBeenOccupied: boolean;
  /** A match that was brought back stands still until someone is there. */
  awaitsPeople: boolean;
  isClosed: boolean;
}
