// Who is in a room, who has been in it and may come back, and who is its host.

import type { SeatRange } from '../../shared/engine/mode/mode.ts';
import { seatRange } from '../../shared/engine/mode/options.ts';
import { MAX_NAME_LENGTH } from '../../shared/engine/net/protocol.ts';
import { NOBODY } from '../../shared/engine/world/entities.ts';
import type { MatchPlayer } from '../matches/match.ts';
import { cleanText, truncate } from '../text/text.ts';
import type { Connection } from './connection.ts';
import type { Room } from './room.ts';

export const MAX_ABSENT = 192;

/** A person or a bot. A person's member lasts as long as the room, whether they are there or absent. */
export interface Member extends MatchPlayer {
  /** The hash of the secret with which a person rejoins. It is empty for a bot, and after `leave`. */
  tokenHash: string;
  connection: Connection | null;
  /** The id of the member whose socket a further local player shares, or NOBODY. */
  readonly owner: number;
  /** They are connected, but have said that they are away. */
  isIdle: boolean;
  /** The team that they asked for or that the host gave them, or 0. It outlasts matches without teams. */
  chosenTeam: number;
  /** It rises with the order in which members took their seats. */
  seatOrder: number;
  /** Whether they have had a turn since they took their seat. */
  hasPlayed: boolean;
  sitsOut: boolean;
  /** A bot that the server added to make up the numbers. It goes when it is no longer needed. */
  readonly isFiller: boolean;
}

export const seated = ({ members }: Room): Member[] => members.filter(({ seat }) => seat !== NOBODY);
export const seatsOf = ({ config }: Room): SeatRange => seatRange(config.mode, config.options);
export const people = ({ members }: Room): Member[] => members.filter(({ bot }) => !bot);
export const isPresent = ({ bot, awaySinceMs }: Member): boolean => !bot && awaySinceMs === null;
export const isRunning = ({ state }: Room): boolean => state.phase === 'countdown' || state.phase === 'play';
const hasStanding = ({ cup }: Room, { id }: Member): boolean =>
  !!cup?.standings.some(({ member }) => member === id);

/** Names that differ only in case, width or joiners are too alike to tell apart. */
const folded = (name: string): string =>
  name
    .normalize('NFKC')
    .replace(/\p{Join_Control}|\p{Variation_Selector}/gu, '')
    .toLowerCase();

export function uniqueName(wanted: string, taken: readonly string[]): string {
  const base = cleanText(wanted, MAX_NAME_LENGTH) || 'Gnome';
  const isFree = (name: string): boolean => !taken.some((other) => folded(other) === folded(name));
  let name = base;
  for (let number = 2; !isFree(name); number++)
    name = `${truncate(base, MAX_NAME_LENGTH - ` ${number}`.length)} ${number}`;
  return name;
}

/** The name of someone who is absent stays taken while the cup's table shows it. */
export function rename(room: Room, member: Member, wanted: string): void {
  const others = [...room.members, ...room.absent.filter((each) => hasStanding(room, each))].filter(
    (other) => other !== member,
  );
  member.name = uniqueName(
    wanted,
    others.map(({ name }) => name),
  );
  room.isDirty = true;
}

export function createMember(given: Pick<Member, 'id' | 'name' | 'bot'> & Partial<Member>): Member {
  return {
    ...{
      seat: NOBODY,
      team: 0,
      chosenTeam: 0,
      followed: NOBODY,
      seatOrder: 0,
      hasPlayed: false,
      sitsOut: false,
    },
    ...{ isFiller: false, tokenHash: '', guestHash: '', connection: null, awaySinceMs: null },
    ...{ owner: NOBODY, local: 0, isIdle: false, role: 'screen' },
    ...given,
  };
}

export function addMember(room: Room, name: string, bot: Member['bot'], more: Partial<Member> = {}): Member {
  const member = createMember({ id: room.nextMemberId++, name, bot, ...more });
  room.members.push(member);
  rename(room, member, name);
  return member;
}

/** Takes a member out of every list. Call `settleSeats` afterwards. */
export function forgetMember(room: Room, member: Member): void {
  for (const list of ['members', 'absent', 'queue'] as const)
    room[list] = room[list].filter((other) => other !== member);
  Object.assign(member, { seat: NOBODY, team: 0, sitsOut: false });
  if (room.host === member) room.host = null;
  room.isDirty = true;
}

/** If there are too many, the one who has been absent longest is forgotten, and one without cup points first. */
export function markAbsent(room: Room, member: Member): void {
  forgetMember(room, member);
  if (member.tokenHash || member.guestHash || hasStanding(room, member)) room.absent.push(member);
  if (room.absent.length > MAX_ABSENT)
    forgetMember(room, room.absent.find((each) => !hasStanding(room, each)) ?? room.absent[0]);
}

export function markReturned(room: Room, member: Member): void {
  forgetMember(room, member);
  room.members.push(member);
  rename(room, member, member.name);
}

/** The chosen host gets the role back on returning, unlike someone to whom it has only passed. */
export function chooseHost(room: Room, member: Member): void {
  Object.assign(room, { host: member, chosenHost: member.id, isDirty: true });
}

export function passHostRole(room: Room): void {
  const next = room.members.find((each) => isPresent(each) && each.local === 0);
  if (!next) return;
  Object.assign(room, { host: next, isDirty: true });
  room.chosenHost ??= next.id;
}
