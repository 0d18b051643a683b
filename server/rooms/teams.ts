// The two sides of a room. A member's `team` is the one for the next match.
import { createRandom, shuffled } from '../../shared/engine/math/random.ts';
import { findMode } from '../../shared/engine/mode/mode.ts';
import { MOON, rivalOf, SUN } from '../../shared/engine/mode/teams.ts';
import { BadInput } from '../../shared/engine/world/bad-input.ts';
import { NOBODY } from '../../shared/engine/world/entities.ts';
import { isRunning, type Member, seated, seatsOf } from './members.ts';
import type { Room } from './room.ts';

/** Whether the running match has teams, or else the next one. */
export function hasTeams({ cup, config, services }: Room): boolean {
  const mode = (cup && findMode(services.modes, cup.next)) ?? config.mode;
  return mode.teamScores !== undefined;
}

/** In a running match this is the side that they play on, whatever they have chosen for the next. */
export function sideOf(room: Room, member: Member): number {
  const participant = isRunning(room)
    ? room.state.match?.participants.find((each) => each.member === member.id && !each.left)
    : undefined;
  return participant?.team ?? member.team;
}

export const side = (room: Room, team: number): Member[] =>
  seated(room).filter((member) => sideOf(room, member) === team);

/** Returns by how many seats a side outnumbers the other. */
export const surplus = (room: Room, team: number): number =>
  side(room, team).length - side(room, rivalOf(team)).length;

export function peopleSurplus(room: Room, team: number): number {
  const count = (of: number): number => side(room, of).filter(({ bot }) => !bot).length;
  return count(team) - count(rivalOf(team));
}

/** Of two equal sides, it is the one with fewer people. */
const shortSide = (room: Room): number => ((surplus(room, SUN) || peopleSurplus(room, SUN)) > 0 ? MOON : SUN);

/** The other side must be left a seat. */
function hasPlaceFor(room: Room, team: number, member: Member): boolean {
  return (
    seated(room).filter((other) => other !== member && other.team === team).length < seatsOf(room).max - 1
  );
}

/** Gives a team to everyone who has a seat and none. In mid-match they must join the short side. */
export function dealTeams(room: Room): void {
  const isDealt = hasTeams(room);
  for (const member of room.members)
    if (!isDealt || member.seat === NOBODY) member.team = isDealt ? member.chosenTeam : 0;
  const waiting = isDealt ? seated(room).filter(({ team }) => team === 0) : [];
  for (const member of waiting.sort((a, b) => b.chosenTeam - a.chosenTeam || a.seat - b.seat)) {
    const { chosenTeam } = member;
    member.team =
      chosenTeam && !isRunning(room) && hasPlaceFor(room, chosenTeam, member) ? chosenTeam : shortSide(room);
  }
}

function checkTeams(room: Room): void {
  if (!hasTeams(room)) throw new BadInput('This match has no teams.');
}

/** A bot on the new side crosses over, if that side has become the longer by two. */
export function chooseTeam(room: Room, member: Member, team: number): void {
  checkTeams(room);
  if (team !== SUN && team !== MOON) throw new BadInput(`There is no team ${team}. Use 1 or 2.`);
  const bot = side(room, team).findLast((other) => other.bot && other.team === team && other !== member);
  const isSeated = member.seat !== NOBODY;
  if (isSeated && !hasPlaceFor(room, team, member))
    throw new BadInput('The other team needs at least one seat.');
  const crosses =
    bot && !member.bot && isSeated && member.team !== team && !isRunning(room) && surplus(room, team) >= 0;
  if (crosses) Object.assign(bot, { team: rivalOf(team), chosenTeam: 0 });
  Object.assign(member, { team, chosenTeam: team });
}

/** People are dealt before bots, so that each side gets its share of both. */
export function shuffleTeams(room: Room): void {
  checkTeams(room);
  const members = shuffled(createRandom(room.services.randomWord()), seated(room)).sort(
    (a, b) => Math.sign(a.bot) - Math.sign(b.bot),
  );
  for (const [index, member] of members.entries()) member.team = member.chosenTeam = index % 2 ? MOON : SUN;
}
