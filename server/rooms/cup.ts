// The cup: a series of short matches with a running score. The protocol calls it the playlist.

import { type CupMatch, type Mode, requireMode } from '../../shared/engine/mode/mode.ts';
import { completeOptions, seatRange, suits } from '../../shared/engine/mode/options.ts';
import type { Participant, Result, ResultRow } from '../../shared/engine/mode/result.ts';
import { type Configure, type Cup, type CupRow, isCupOver } from '../../shared/engine/net/protocol.ts';
import { BadInput } from '../../shared/engine/world/bad-input.ts';
import { resolveConfig } from '../matches/config.ts';
import { policyFor } from '../matches/policy.ts';
import { isRunning } from './members.ts';
import type { Room } from './room.ts';
import { playerCount, reseat, TURN_FRACTION } from './seats.ts';

const TOP_POINTS = 10;
const POINTS = { won: TOP_POINTS, drew: TOP_POINTS / 2, lost: 0 };
const DEFAULT_MATCHES = 6;

type Standing = Pick<CupRow, 'member' | 'points' | 'gained' | 'played'>;

export interface RoomCup extends Omit<Cup, 'table'> {
  readonly standings: readonly Standing[];
}

const hasCup = ({ cup = [] }: Mode): boolean => cup.length > 0;

export const cupModes = (modes: readonly Mode[]): string[] =>
  modes.filter(hasCup).map(({ rules }) => rules.name);

/** Each lap takes another of the matches that suit so many players. If none does, bots make up the number. */
export function cupMatchOf(mode: Mode, players: number, lap: number): CupMatch {
  const { cup = [] } = mode;
  const suiting = cup.filter(({ options = {} }) => {
    const { min, max } = seatRange(mode, completeOptions(mode, options, players));
    return players >= min && Math.min(players, mode.seats.max) <= max;
  });
  return suiting[lap % suiting.length] ?? cup[0] ?? {};
}

/** Sets the room to the cup's next match. */
export async function configureNextMatch(room: Room, cup: RoomCup): Promise<void> {
  const { modes, randomWord } = room.services;
  const mode = requireMode(modes, cup.next);
  const players = playerCount(room);
  const { options = {}, map } = cupMatchOf(mode, players, Math.floor(cup.played / cup.modes.length));
  const maps = mode.maps.filter(
    (each) => !policyFor(each.size).isPersistent && suits(each.requires, options),
  );
  const request = { mode: cup.next, options, map: map ?? maps[randomWord() % maps.length].id };
  room.config = await resolveConfig(room.services, request, players);
  reseat(room);
}

function checkModes({ services }: Room, names: readonly string[]): void {
  if (names.length === 0) throw new BadInput('A cup needs at least one mode.');
  const other = names.map((name) => requireMode(services.modes, name)).find((mode) => !hasCup(mode));
  if (other) throw new BadInput(`${other.title} cannot be part of a cup.`);
}

/** Returns the cup that the host asks for, with any score so far. A new one begins with the room's mode if it can. */
export function requestedCup(room: Room, { cup: settings, mode }: Configure): RoomCup {
  const usual = settings ? { matches: DEFAULT_MATCHES, held: false } : { matches: 0, held: true };
  const next = room.config.mode.rules.name;
  const before = room.cup ?? {
    ...usual,
    modes: cupModes(room.services.modes),
    next,
    played: 0,
    standings: [],
  };
  const { modes = before.modes, matches = before.matches, held = before.held } = settings ?? {};
  checkModes(room, modes);
  if (mode !== undefined) checkModes(room, [mode]);
  const cup = { ...before, modes: [...new Set(modes)], matches, held };
  if (isCupOver(cup) && matches !== before.matches)
    throw new BadInput(`The cup has had ${cup.played} matches, so it needs more than that.`);
  const keepsNext = cup.modes.includes(cup.next) || (room.cup && (!settings?.modes || isRunning(room)));
  return { ...cup, next: mode ?? (keepsNext ? cup.next : cup.modes[0]) };
}

/** Returns the same cup, or a new one with its settings if it is over. */
export const unfinishedCup = (cup: RoomCup): RoomCup =>
  isCupOver(cup) ? { ...cup, played: 0, standings: [] } : cup;

/**
 * Teams and co-operating players get what their outcome is worth. Rivals get the fraction of the others whom they
 * have beaten, with a tie counting half, so that a match is worth the same whatever its size. A stand-in that came
 * first has no row, but is a rival too.
 */
export function pointsOf({ ranking, winners }: Result, own: ResultRow): number {
  if (own.left || own.played < TURN_FRACTION) return 0;
  const stayers = ranking.filter(({ left }) => !left);
  const isTogether = winners.length === 0 || stayers.every(({ seat }) => winners.includes(seat));
  if (own.team || isTogether) return POINTS[own.outcome];
  const standIns = winners.filter((winner) => !stayers.some(({ seat }) => seat === winner));
  const leads = [
    ...stayers.filter((other) => other !== own).map(({ place }) => place - own.place),
    ...standIns.map(() => (winners.includes(own.seat) ? 0 : -1)),
  ];
  const beaten = leads.reduce((sum, lead) => sum + (Math.sign(lead) + 1) / 2, 0);
  return Math.round((TOP_POINTS * beaten) / leads.length);
}

/** Someone who was away from the start is given up as of that tick, and has not begun the match. */
const hasAbandoned = ({ from, left }: Participant): boolean =>
  from <= 1 && left !== undefined && left.tick > from;

/** A match counts for whoever began it and left, or they could protect their average by leaving the bad ones. */
export function addResult(cup: RoomCup, result: Result, participants: readonly Participant[]): RoomCup {
  const members = new Set([...cup.standings, ...result.ranking].map(({ member }) => member));
  const standings = [...members].map((member): Standing => {
    const { points = 0, played = 0 } = cup.standings.find((each) => each.member === member) ?? {};
    const rows = result.ranking.filter((row) => row.member === member);
    const gained = Math.max(0, ...rows.map((row) => pointsOf(result, row)));
    const counts =
      rows.some((row) => row.played >= TURN_FRACTION) ||
      participants.some((each) => each.member === member && hasAbandoned(each));
    return { member, points: points + gained, gained, played: played + Number(counts) };
  });
  const next = cup.modes[(cup.modes.indexOf(cup.next) + 1) % cup.modes.length];
  return { ...cup, played: cup.played + 1, next, standings };
}

/** Returns the standings of the members whom the room still knows. */
export function knownStandings({ members, absent }: Room, { standings }: RoomCup): Omit<CupRow, 'place'>[] {
  return standings.flatMap((standing) => {
    const member =
      members.find(({ id }) => id === standing.member) ?? absent.find(({ id }) => id === standing.member);
    return member ? { ...standing, name: member.name, bot: member.bot } : [];
  });
}

export function describeCup(room: Room, cup: RoomCup): Cup {
  const { modes, matches, played, held, next } = cup;
  const average = (row: Standing): number => row.points / Math.max(1, row.played);
  const rows = knownStandings(room, cup).sort((a, b) => average(b) - average(a) || b.points - a.points);
  const table = rows.map((row) => ({
    ...row,
    place: 1 + rows.findIndex((other) => average(other) === average(row)),
  }));
  return { modes, matches, played, held, next, table };
}
