// The big screen, which shows a match for a whole group, and what the controllers that play on it are told.

import { pack } from '../../shared/engine/net/codec/msgpack.ts';
import type { RoomInfo } from '../../shared/engine/net/protocol.ts';
import { BadInput } from '../../shared/engine/world/bad-input.ts';
import { NOBODY } from '../../shared/engine/world/entities.ts';
import { controllerControls } from '../matches/running.ts';
import { sendBytes } from './connection.ts';
import { isRunning, type Member } from './members.ts';
import type { Room } from './room.ts';
import { sideOf } from './teams.ts';

/** A room has one big screen. Only the host can take the role from a page that is connected. */
export function setBigScreen(room: Room, member: Member, isOn: boolean): void {
  if (member.role === 'controller') throw new BadInput('A controller cannot be the big screen.');
  const other = [...room.members, ...room.absent].find(
    (each) => each.role === 'bigScreen' && each !== member,
  );
  if (isOn && other?.connection && member !== room.host)
    throw new BadInput('This room has a big screen already.');
  if (isOn && other) other.role = 'screen';
  member.role = isOn ? 'bigScreen' : 'screen';
}

/** Other people's entries and rows are left out, so that a controller's traffic does not grow with the room. */
function describeForController(room: Room, member: Member, info: RoomInfo): RoomInfo {
  const { members, host, result, playlist } = info;
  const isOwn = (row: { member: number }): boolean => row.member === member.id;
  const match = isRunning(room) && member.seat !== NOBODY ? room.state.match : undefined;
  const controls = match && controllerControls(match);
  return {
    ...info,
    members: members.filter(({ id, bigScreen }) => id === member.id || id === host || bigScreen),
    result: result && { ...result, ranking: result.ranking.filter(isOwn) },
    playlist: playlist && { ...playlist, table: playlist.table.filter(isOwn) },
    queue: info.queue.slice(0, info.queue.indexOf(member.id) + 1),
    ...(controls && { playing: { controls, team: sideOf(room, member) } }),
  };
}

/** Sends each controller its part of the room, if that has changed. */
export function tellControllers(room: Room, info: RoomInfo): void {
  for (const member of room.members) {
    const { connection } = member;
    if (!connection?.controller) continue;
    const own = describeForController(room, member, info);
    // The time until the next match runs down by itself, and is no news.
    const told = JSON.stringify({ ...own, startsInMs: room.startsAtMs });
    if (told !== connection.toldRoom) sendBytes(connection, pack(own));
    connection.toldRoom = told;
  }
}
