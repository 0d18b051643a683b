// Who has a seat, who waits for one, and the bots that make up the numbers.
import type { Result } from '../../shared/engine/mode/result.ts';
import { MOON, SUN } from '../../shared/engine/mode/teams.ts';
import { BadInput } from '../../shared/engine/world/bad-input.ts';
import { NOBODY } from '../../shared/engine/world/entities.ts';
import { DEFAULT_STRENGTH } from '../matches/participants.ts';
import { botName } from '../matches/result.ts';
import { changeSeats } from '../matches/running.ts';
import {
  addMember,
  forgetMember,
  isPresent,
  isRunning,
  type Member,
  passHostRole,
  seated,
  seatsOf,
} from './members.ts';
import type { Room } from './room.ts';
import { dealTeams, hasTeams, peopleSurplus, side, sideOf, surplus } from './teams.ts';

/** Less of a match than this is not a turn. */
export const TURN_FRACTION = 0.5;

const seatedPeople = (room: Room): Member[] =>
  seated(room)
    .filter(({ bot }) => !bot)
    .sort((a, b) => a.seatOrder - b.seatOrder);

/** Counts everyone who would play if there were seats enough. */
export const playerCount = (room: Room): number => seated(room).length + room.queue.length;

function freeSeat(room: Room): number | undefined {
  const seats = Array.from({ length: seatsOf(room).max }, (_, seat) => seat);
  return seats.find((seat) => !room.members.some((member) => member.seat === seat));
}

function takeSeat(room: Room, member: Member, seat: number, team = 0): void {
  const seatOrder = 1 + Math.max(0, ...seated(room).map((each) => each.seatOrder));
  Object.assign(member, { seat, team, seatOrder, hasPlayed: false, sitsOut: false });
  room.queue = room.queue.filter((other) => other !== member);
}

/** The person takes over the bot's side, unless they have chosen one for a match that has yet to start. */
function replaceBot(room: Room, member: Member, bot: Member): void {
  const [seat, team] = [bot.seat, sideOf(room, bot)];
  forgetMember(room, bot);
  takeSeat(room, member, seat, member.chosenTeam && !isRunning(room) ? 0 : team);
}

/** A person takes a filler's seat, or else a free one, or else any bot's. Returns false if there is none. */
function seatPerson(room: Room, member: Member): boolean {
  const bots = seated(room)
    .filter(({ bot }) => bot)
    .reverse();
  bots.sort((a, b) => peopleSurplus(room, sideOf(room, a)) - peopleSurplus(room, sideOf(room, b)));
  const seat = freeSeat(room);
  const bot = bots.find(({ isFiller }) => isFiller) ?? (seat === undefined ? bots[0] : undefined);
  if (bot) replaceBot(room, member, bot);
  else if (seat !== undefined) takeSeat(room, member, seat);
  dealTeams(room);
  return member.seat !== NOBODY;
}

export function addBot(room: Room, strength = DEFAULT_STRENGTH, isFiller = false): void {
  const { bots, title } = room.config.mode;
  if (!bots) throw new BadInput(`${title} has no bots.`);
  const seat = freeSeat(room);
  if (seat === undefined) throw new BadInput('Every seat is taken.');
  takeSeat(room, addMember(room, botName(room.nextMemberId), strength, { isFiller }), seat);
  dealTeams(room);
}

/** Adds bots up to the least number of players, and to the short side. */
export function addFillers(room: Room): void {
  const isShort = (): boolean => seated(room).length < seatsOf(room).min || surplus(room, SUN) !== 0;
  while (room.config.mode.bots && isShort() && freeSeat(room) !== undefined)
    addBot(room, DEFAULT_STRENGTH, true);
}

/** The fillers that are still needed stay, so that they keep their names and their cup points. */
function removeSpareFillers(room: Room): void {
  const hasFiller = (team: number): boolean => side(room, team).some(({ isFiller }) => isFiller);
  const isSpare = ({ isFiller, team }: Member): boolean =>
    isFiller &&
    seated(room).length > seatsOf(room).min &&
    (!hasTeams(room) ||
      surplus(room, team) > 0 ||
      (surplus(room, team) === 0 &&
        hasFiller(SUN) &&
        hasFiller(MOON) &&
        seated(room).length > seatsOf(room).min + 1));
  for (let spare = seated(room).findLast(isSpare); spare; spare = seated(room).findLast(isSpare))
    forgetMember(room, spare);
}

/** Call it after every change to the members. Whoever is away keeps their place in the queue, but is not seated. */
export function settleSeats(room: Room): void {
  dealTeams(room);
  for (const member of room.queue.filter(isPresent)) if (!seatPerson(room, member)) break;
  if (!room.host) passHostRole(room);
  room.isDirty = true;
  const match = isRunning(room) ? room.state.match : undefined;
  if (match) addFillers(room);
  else removeSpareFillers(room);
  if (match) changeSeats(match);
}

/** With no seat named, the member joins the queue, and so gets a seat at once if there is one. */
export function sit(room: Room, member: Member, seat?: number): void {
  member.sitsOut = false;
  if (seat === undefined) {
    if (member.seat === NOBODY && !room.queue.includes(member)) room.queue.push(member);
    return;
  }
  if (member.seat !== NOBODY && isRunning(room))
    throw new BadInput('You cannot change seats during a match.');
  const occupant = room.members.find((other) => other.seat === seat && other !== member);
  if (seat >= seatsOf(room).max || (occupant && !occupant.bot)) throw new BadInput('That seat is not free.');
  if (member.seat !== NOBODY) {
    if (occupant) occupant.seat = member.seat;
    member.seat = seat;
  } else if (occupant) replaceBot(room, member, occupant);
  else takeSeat(room, member, seat);
}

export function spectate(room: Room, member: Member, once = false): void {
  Object.assign(member, { seat: NOBODY, sitsOut: once });
  room.queue = room.queue.filter((other) => other !== member);
}

/** Those who have had their turn go to the back of the queue, and the others to its front. */
function unseat(room: Room, members: readonly Member[]): void {
  for (const member of members) member.seat = NOBODY;
  room.queue = [
    ...members.filter(({ hasPlayed }) => !hasPlayed),
    ...room.queue,
    ...members.filter(({ hasPlayed }) => hasPlayed),
  ];
}

/** Call it as a match starts. A bot does not stand in for someone while a person waits. */
export function unseatAway(room: Room): void {
  const waiting = room.queue.filter(isPresent).length;
  unseat(
    room,
    seatedPeople(room)
      .filter((member) => !isPresent(member))
      .slice(0, waiting),
  );
  settleSeats(room);
}

/** Call it when a match has ended. As many as are waiting give up their seats, those who have sat longest first. */
export function rotateSeats(room: Room, { ranking }: Result): void {
  const rows = ranking.filter(({ left }) => !left);
  const winners = rows.filter(({ outcome }) => outcome === 'won').map(({ member }) => member);
  const staying = room.rotation === 'winners' && winners.length < rows.length ? winners : [];
  for (const member of room.members) if (member.sitsOut) sit(room, member);
  // Someone who sat out may find a free seat, and then nobody has to get up for them.
  settleSeats(room);
  for (const member of seatedPeople(room))
    member.hasPlayed ||= ranking.some((row) => row.member === member.id && row.played >= TURN_FRACTION);
  const due = seatedPeople(room).filter(({ id, hasPlayed }) => hasPlayed && !staying.includes(id));
  due.sort((a, b) => Number(isPresent(a)) - Number(isPresent(b)));
  unseat(room, due.slice(0, room.queue.filter(isPresent).length));
  settleSeats(room);
}

/** Call it when the config has changed. If there are fewer seats, bots go first and then those who have had a turn. */
export function reseat(room: Room): void {
  const { max } = seatsOf(room);
  const bots = seated(room)
    .filter(({ bot }) => bot)
    .sort((a, b) => a.seat - b.seat);
  const keptBots = room.config.mode.bots ? Math.max(0, max - seatedPeople(room).length) : 0;
  for (const bot of bots.slice(keptBots)) forgetMember(room, bot);
  const [played, fresh] = [true, false].map((wanted) =>
    seatedPeople(room).filter(({ hasPlayed }) => hasPlayed === wanted),
  );
  const staying = [...fresh, ...played.toReversed()].slice(0, max);
  unseat(
    room,
    seatedPeople(room).filter((member) => !staying.includes(member)),
  );
  for (const member of seated(room)) if (member.seat >= max) member.seat = freeSeat(room) as number;
  settleSeats(room);
}
