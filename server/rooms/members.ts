// Who is in a room, where they sit, and who is its host.
import type { SeatRange } from '../../shared/engine/mode/mode.ts';
import { seatRange } from '../../shared/engine/mode/options.ts';
import { MAX_NAME_LENGTH } from '../../shared/engine/net/protocol.ts';
import { BadInput } from '../../shared/engine/world/bad-input.ts';
import { NOBODY } from '../../shared/engine/world/entities.ts';
import { DEFAULT_STRENGTH, type MatchPlayer } from '../matches/match.ts';
import { botName } from '../matches/result.ts';
import { cleanText, truncate } from '../text/text.ts';
import { type CloseReason, type Connection, disconnect } from './connection.ts';
import type { Room } from './room.ts';

export const MAX_SPECTATORS = 16;
/** Clients answer a ping every second, so this much silence is a lost connection. */
const AWAY_AFTER_MS = 3000;
/** Long enough for a refresh. */
const HOST_GRACE_MS = 10_000;
const REMOVE_AFTER_MS = 60_000;

export interface Member extends MatchPlayer {
  readonly id: number;
  /** The hash of the secret with which a person rejoins. It is empty for a bot. */
  tokenHash: string;
  connection: Connection | null;
}

export const seated = (room: Room): Member[] => room.members.filter(({ seat }) => seat !== NOBODY);
export const isRunning = ({ state }: Room): boolean => state.phase === 'countdown' || state.phase === 'play';
export const seatsOf = ({ config }: Room): SeatRange => seatRange(config.mode, config.options);

function freeSeat(room: Room): number | undefined {
  const seats = Array.from({ length: seatsOf(room).max }, (_, seat) => seat);
  return seats.find((seat) => !room.members.some((member) => member.seat === seat));
}

/** Finds a free seat, or else a bot's. */
function seatForPerson(room: Room): number | undefined {
  return freeSeat(room) ?? seated(room).findLast(({ bot, seat }) => bot && seat < seatsOf(room).max)?.seat;
}

const folded = (name: string): string => name.normalize('NFKC').toLowerCase();

export function uniqueName(wanted: string, taken: readonly string[]): string {
  const base = cleanText(wanted, MAX_NAME_LENGTH) || 'Gnome';
  const isFree = (name: string): boolean => !taken.some((other) => folded(other) === folded(name));
  let name = base;
  for (let number = 2; !isFree(name); number++)
    name = `${truncate(base, MAX_NAME_LENGTH - ` ${number}`.length)} ${number}`;
  return name;
}

export function rename(room: Room, member: Member, wanted: string): void {
  const taken = room.members.filter((other) => other !== member).map(({ name }) => name);
  member.name = uniqueName(wanted, taken);
  room.isDirty = true;
}

function addMember(room: Room, name: string, bot: Member['bot']): Member {
  const member: Member = {
    id: room.nextMemberId++,
    name,
    seat: NOBODY,
    bot,
    tokenHash: '',
    guestHash: '',
    connection: null,
    awaySinceMs: null,
  };
  room.members.push(member);
  rename(room, member, name);
  return member;
}

export function addBot(room: Room, strength = DEFAULT_STRENGTH): void {
  const { bots, title } = room.config.mode;
  if (!bots) throw new BadInput(`${title} has no bots.`);
  const seat = freeSeat(room);
  if (seat === undefined) throw new BadInput('Every seat is taken.');
  addMember(room, botName(room.nextMemberId), strength).seat = seat;
}

export function fillToMinimum(room: Room): void {
  if (!room.config.mode.bots) return;
  while (seated(room).length < seatsOf(room).min) addBot(room);
  if (room.config.mode.bots.evensTeams && seated(room).length % 2 === 1) addBot(room);
}

/** A bot in that seat swaps with the person, or makes way for a spectator. */
export function sit(room: Room, member: Member, wanted?: number): void {
  if (member.seat !== NOBODY && wanted === undefined) return;
  if (member.seat !== NOBODY && isRunning(room))
    throw new BadInput('You cannot change seats during a match.');
  const seat = wanted ?? seatForPerson(room);
  if (seat === undefined) throw new BadInput('Every seat is taken.');
  const occupant = room.members.find((other) => other.seat === seat && other !== member);
  if (seat >= seatsOf(room).max || (occupant && !occupant.bot)) throw new BadInput('That seat is not free.');
  if (occupant) occupant.seat = member.seat;
  room.members = room.members.filter(({ bot, seat }) => !bot || seat !== NOBODY);
  member.seat = seat;
  room.isDirty = true;
  if (isRunning(room)) fillToMinimum(room);
}

const hasMaxSpectators = (room: Room): boolean => room.members.length - seated(room).length >= MAX_SPECTATORS;

export function spectate(room: Room, member: Member): void {
  if (member.seat !== NOBODY && hasMaxSpectators(room))
    throw new BadInput('There is no room for another spectator.');
  member.seat = NOBODY;
  room.isDirty = true;
  if (isRunning(room)) fillToMinimum(room);
}

/** Returns null if the room is full. */
export function addPerson(room: Room, name: string, wantsToWatch: boolean): Member | null {
  const sits = !wantsToWatch && seatForPerson(room) !== undefined;
  if (!sits && hasMaxSpectators(room)) return null;
  const member = addMember(room, name, 0);
  if (sits) sit(room, member);
  return member;
}

export function removeMember(room: Room, member: Member, reason: CloseReason): void {
  if (member.connection) disconnect(member.connection, reason);
  room.members = room.members.filter((other) => other !== member);
  if (room.host === member) room.host = null;
  room.isDirty = true;
  if (isRunning(room)) fillToMinimum(room);
}

/** Call it when the config has changed. People are seated before bots, and the people left over watch. */
export function reseat(room: Room): void {
  if (!room.config.mode.bots) room.members = room.members.filter(({ bot }) => !bot);
  const outside = room.members.filter(({ seat }) => seat >= seatsOf(room).max).sort((a, b) => a.bot - b.bot);
  for (const member of outside) {
    member.seat = member.bot ? (freeSeat(room) ?? NOBODY) : NOBODY;
    if (!member.bot && seatForPerson(room) !== undefined) sit(room, member);
  }
  room.members = room.members.filter(({ bot, seat }) => !bot || seat !== NOBODY);
}

function updateAway(room: Room, member: Member, nowMs: number): void {
  const isAway = !member.connection || nowMs - member.connection.heardAtMs > AWAY_AFTER_MS;
  if (isAway === (member.awaySinceMs !== null)) return;
  member.awaySinceMs = isAway ? nowMs : null;
  room.isDirty = true;
}

const awayMs = ({ awaySinceMs }: Member, nowMs: number): number => nowMs - (awaySinceMs ?? nowMs);

function markOccupied(room: Room, nowMs: number): void {
  room.occupiedAtMs = nowMs;
  room.hasBeenOccupied = true;
  if (room.state.phase === 'countdown') room.state.awaitsPeople = false;
}

/** A seat is kept for a whole match, however long its player is away, unless the match may never end. */
export function updatePresence(room: Room, nowMs: number): void {
  for (const member of room.members) {
    if (member.bot) continue;
    updateAway(room, member, nowMs);
    if (member.connection) markOccupied(room, nowMs);
    const isPlaying = isRunning(room) && member.seat !== NOBODY && !room.config.policy.isPersistent;
    if (awayMs(member, nowMs) > REMOVE_AFTER_MS && !isPlaying) removeMember(room, member, 'silent');
  }
  if (room.host && awayMs(room.host, nowMs) <= HOST_GRACE_MS) return;
  const nextHost = room.members.find(({ bot, awaySinceMs }) => !bot && awaySinceMs === null);
  if (!nextHost) return;
  room.host = nextHost;
  room.isDirty = true;
}
