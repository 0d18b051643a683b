// What a room does in each tick: it notices who is there, tells its members of changes, and runs its match.
import type { RoomInfo } from '../../shared/engine/net/protocol.ts';
import { NOBODY } from '../../shared/engine/world/entities.ts';
import { leaderboardOf } from '../matches/ranking.ts';
import { matchSpeed, publish } from '../matches/running.ts';
import { dateOf } from '../store/streaks.ts';
import { tellControllers } from './big-screen.ts';
import { broadcast } from './connection.ts';
import { describeCup } from './cup.ts';
import { advanceCup } from './host-requests.ts';
import { advanceMatch, returnToLobby, stopIfDeserted } from './match-lifecycle.ts';
import { isRunning, markAbsent, people, seatsOf } from './members.ts';
import { updatePresence } from './presence.ts';
import { unfinishedMatch } from './record.ts';
import { closeRoom, type Room } from './room.ts';
import { describeSavedWorlds, isSavingFailing, runsPersistentWorld } from './saved-worlds.ts';
import { queueRecord } from './storage.ts';

/** Being away is a matter of seconds, and checking for it touches every socket's memory. */
const PRESENCE_EVERY_MS = 100;
const SLEEP_WHEN_EMPTY_MS = 60_000;
/** A persistent world is costly to keep and comes back with its link, so it waits only for a refresh. */
const PARK_WHEN_EMPTY_MS = 5000;

function describeRoom(room: Room, nowMs: number): RoomInfo {
  const { state } = room;
  const { mode, map, options } = room.config;
  const leaderboard = leaderboardOf(room.config);
  const speed = isRunning(room) && state.match ? matchSpeed(state.match) * room.usage.speed : 1;
  const day = state.match && 'contest' in state.match ? state.match.contest?.day : undefined;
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
    members: room.members.map(
      ({ id, name, outfit, seat, bot, awaySinceMs, team, sitsOut, connection, owner, local, role }) => ({
        id,
        name,
        ...(outfit && { outfit }),
        seat,
        bot,
        away: awaySinceMs !== null,
        ...(connection?.link.isWeak && { weakLink: true }),
        team,
        sitsOut,
        ...(local > 0 && { owner, local }),
        ...(role !== 'screen' && { [role]: true }),
      }),
    ),
    result: state.phase === 'results' ? state.result : null,
    playlist: room.cup && describeCup(room, room.cup),
    startsInMs: room.startsAtMs === null ? null : Math.max(0, Math.round(room.startsAtMs - nowMs)),
    queue: room.queue.map(({ id }) => id),
    rotation: room.rotation,
    locked: room.isLocked,
    persistent: room.config.policy.isPersistent,
    savedWorlds: describeSavedWorlds(room),
    unsaved: room.isUnsaved,
    ...(leaderboard && { leaderboard: leaderboard.by }),
    ...(day !== undefined && { daily: dateOf(day) }),
    ...(speed < 1 && { speed }),
  };
}

/** Unless its world is persistent, it wakes in the lobby, and gives seats to people as they come back. */
function putToSleep(room: Room): void {
  if (!unfinishedMatch(room)?.policy.isPersistent) {
    returnToLobby(room);
    for (const member of people(room)) markAbsent(room, member);
  }
  room.isAsleep = true;
  closeRoom(room, 'asleep');
}

export function tickRoom(room: Room, nowMs: number): void {
  if (room.isDirty || nowMs - room.presenceCheckedAtMs >= PRESENCE_EVERY_MS) {
    room.presenceCheckedAtMs = nowMs;
    updatePresence(room, nowMs);
    stopIfDeserted(room);
    advanceCup(room, nowMs);
    const isUnsaved = room.config.policy.isPersistent && isSavingFailing(room);
    if (isUnsaved !== room.isUnsaved) Object.assign(room, { isUnsaved, isDirty: true });
  }
  // However many changes a tick has seen, they are told once, and before any keyframe that depends on them.
  if (room.isDirty) {
    room.isDirty = false;
    const info = describeRoom(room, nowMs);
    broadcast(room, info);
    tellControllers(room, info);
    queueRecord(room);
  }
  advanceMatch(room);
  const parks = room.hasBeenOccupied && runsPersistentWorld(room);
  if (nowMs - room.occupiedAtMs >= (parks ? PARK_WHEN_EMPTY_MS : SLEEP_WHEN_EMPTY_MS)) putToSleep(room);
}

/** Sends and records what the latest tick did, if a snapshot is due. */
export function publishRoom(room: Room): void {
  const { match } = room.state;
  if (!match) return;
  const { recording } = match;
  const { checkpointTick } = recording;
  publish(match);
  // The record names the recording and holds the participants' counts, so it is stored with each checkpoint.
  if (match.recording !== recording || recording.checkpointTick !== checkpointTick) queueRecord(room);
}
