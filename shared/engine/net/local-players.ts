// The players who share one session: up to four on one screen, each a member of the room.
import { NOBODY } from '../world/entities.ts';
import { type Input, NO_INPUT } from '../world/input.ts';
import { type ClientRequest, MAX_LOCAL_PLAYERS, type MemberInfo, type RoomInfo } from './protocol.ts';
import { inputDelayFor } from './replica/lead.ts';
import { readInput } from './replica/outbox.ts';
import { ownSeatOf, type Replica, setSeat } from './replica/replica.ts';

export interface LocalPlayer {
  /** The name to ask for, if the room does not know this player yet. */
  readonly name: string;
  input: Input;
  /** They have put their controls down, and a bot stands in. */
  isAway: boolean;
}

/** What this file reads of a session. */
export interface LocalPlayers {
  /** By number. The first is always there. */
  readonly locals: [LocalPlayer, ...(LocalPlayer | undefined)[]];
  room: RoomInfo | null;
  /** The id of the first player's member. */
  member: number;
  /** It outlives a lost connection, so that there is still a picture. */
  replica: Replica | null;
}

export const createLocalPlayer = (name: string): LocalPlayer => ({ name, input: NO_INPUT, isAway: false });

/** Returns the lowest number that no player has, if there is one. */
export const freeLocal = ({ locals }: LocalPlayers): number | undefined =>
  Array.from({ length: MAX_LOCAL_PLAYERS }, (_, local) => local).find((local) => !locals[local]);

/** It is undefined until the room has admitted the player. */
export function memberOf({ locals, room, member }: LocalPlayers, local = 0): MemberInfo | undefined {
  if (!locals[local]) return undefined;
  return room?.members.find((each) =>
    local === 0 ? each.id === member : each.owner === member && each.local === local,
  );
}

export const seatOf = (players: LocalPlayers, local = 0): number => memberOf(players, local)?.seat ?? NOBODY;

/** Call it on every change, even between frames, so that no tap is too short to count. */
export function setInput({ locals, replica }: LocalPlayers, input: Input, local = 0): void {
  const player = locals[local];
  if (!player) return;
  player.input = input;
  if (replica) readInput(ownSeatOf(replica, local).outbox, input);
}

/** Returns what a new socket must ask for, to have the same players as the last. */
export function rejoinRequests({ locals }: LocalPlayers): ClientRequest[] {
  const requests: ClientRequest[] = [];
  locals.forEach((player, local) => {
    if (player && local > 0) requests.push({ type: 'addLocal', local, name: player.name });
    if (player?.isAway) requests.push({ type: 'away', away: true, local });
  });
  return requests;
}

/** Tells the replica which seats to predict. Local players need no guessing, so they bring on no input delay. */
export function seatLocalPlayers(players: LocalPlayers, replica: Replica, roundTripMs: number): void {
  const { locals, room } = players;
  for (let local = 0; local < locals.length; local++)
    setSeat(replica, local, locals[local]?.isAway ? NOBODY : seatOf(players, local));
  const isOwn = (wanted: number): boolean => replica.own.some(({ seat }) => seat === wanted);
  const people = room?.members.filter(({ seat, bot, away }) => seat !== NOBODY && !bot && !away) ?? [];
  replica.wantedDelay = inputDelayFor(
    roundTripMs,
    people.some(({ seat }) => isOwn(seat)) && people.some(({ seat }) => !isOwn(seat)),
  );
}
