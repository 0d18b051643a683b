import type { RoomInfo } from '../../shared/net/messages.ts';
import { NOBODY } from '../../shared/world/events.ts';
import { sendKeyframes } from './audience.ts';
import { broadcast, type CloseReason, disconnect } from './connection.ts';
import { publishMatch, tickMatch } from './match.ts';
import { seatsOf, updatePresence } from './members.ts';
import type { Room } from './model.ts';
import { queueRecord } from './record.ts';
import { labelOf } from './secrets.ts';
import { unloadMatch } from './staging.ts';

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
