import type { RoomInfo } from '../../shared/net/messages.ts';
import { NOBODY } from '../../shared/world/events.ts';
import { sendKeyframes } from './audience.ts';
import { broadcast, type Reason, sayGoodbye } from './connection.ts';
import { publishMatch, tickMatch } from './match.ts';
import { seatsOf, tendMembers } from './members.ts';
import type { Room } from './model.ts';
import { noteRoom } from './record.ts';
import { labelOf } from './secrets.ts';
import { putMatchAway } from './staging.ts';

/** Who is away is a matter of seconds, and asking touches every socket's memory. */
const TEND_EVERY_MS = 100;
const CLOSE_WHEN_EMPTY_MS = 60_000;
/** A vast world is costly to keep and comes back with its link, so it waits only for a refresh. */
const PARK_WHEN_EMPTY_MS = 5000;

export function describeRoom(room: Room): RoomInfo {
  const { mode, map, options } = room.choice;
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

export function closeRoom(room: Room, reason: Reason): void {
  if (room.isClosed) return;
  room.isClosed = true;
  room.services.log.info({ room: labelOf(room), reason }, 'A room closed');
  // A world that failed in mid-step must not replace its last good save.
  if (reason === 'fault' && room.match?.recording.isVast) room.services.loadedWorlds.delete(room);
  else putMatchAway(room);
  noteRoom(room);
  for (const { connection } of room.members) if (connection) sayGoodbye(room.services, connection, reason);
}

/** Another node has it now. Nothing more is saved, and its players go and look for it. */
export function surrenderRoom(room: Room): void {
  const { services } = room;
  Object.assign(room, { isClosed: true, match: null });
  services.log.warn({ room: labelOf(room) }, 'A room has passed to another node, and stops here');
  services.loadedWorlds.delete(room);
  services.archive.records.delete(room.code);
  for (const { connection } of room.members) if (connection) sayGoodbye(services, connection, 'moved');
}

/** A fault in one room ends that room alone. */
export function endForFault(room: Room, error: unknown): void {
  room.services.log.error(
    { err: error, room: labelOf(room), setup: room.match?.world.setup, tick: room.match?.world.tick },
    'A room failed',
  );
  closeRoom(room, 'fault');
}

export function tickRoom(room: Room, nowMs: number): void {
  if (room.hasNews || nowMs - room.tendedAtMs >= TEND_EVERY_MS) {
    room.tendedAtMs = nowMs;
    tendMembers(room, nowMs);
  }
  // However many changes a tick has seen, they are told once, and before any keyframe that depends on them.
  if (room.hasNews) {
    room.hasNews = false;
    broadcast(room, describeRoom(room));
    noteRoom(room);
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
