// The playlist, which is a room's cup: every mode that has cup matches in turn, with a running score.
import { type CupMatch, type Mode, requireMode } from '../../shared/engine/mode/mode.ts';
import { completeOptions, seatRange, suits } from '../../shared/engine/mode/options.ts';
import type { Playlist, Result } from '../../shared/engine/net/protocol.ts';
import { BadInput } from '../../shared/engine/world/bad-input.ts';
import { resolveConfig } from '../matches/config.ts';
import { policyFor } from '../matches/policy.ts';
import { reseat, seated } from './members.ts';
import type { Room } from './room.ts';

const TOP_POINTS = 10;

type Place = Result['ranking'][number];

const hasCup = ({ cup = [] }: Mode): boolean => cup.length > 0;

/** Each lap takes another of the matches that suit so many players. If none does, bots make up the number. */
export function cupMatchOf(mode: Mode, players: number, lap: number): CupMatch {
  const { cup = [] } = mode;
  const suiting = cup.filter(({ options = {} }) => {
    const { min, max } = seatRange(mode, completeOptions(mode, options, players));
    return players >= min && players <= max;
  });
  return suiting[lap % suiting.length] ?? cup[0] ?? {};
}

/** Sets the room to the playlist's next match. */
export async function configureNextMatch(room: Room, { next, played }: Playlist): Promise<void> {
  const { modes, randomWord } = room.services;
  const mode = requireMode(modes, next);
  const players = seated(room).length;
  const { options = {}, map } = cupMatchOf(mode, players, Math.floor(played / modes.filter(hasCup).length));
  const maps = mode.maps.filter(
    (each) => !policyFor(each.size).isPersistent && suits(each.requires, options),
  );
  const request = { mode: next, options, map: map ?? maps[randomWord() % maps.length].id };
  room.config = await resolveConfig(room.services, request, players);
  reseat(room);
  room.isDirty = true;
}

/**
 * Points go by the share of its rivals that a seat has beaten, a tie counting half, so a match is worth the same
 * whatever its size. Teammates are not rivals. They win or lose together, as do all players of a co-operative match.
 */
export function pointsOf({ winners, ranking }: Result, own: Place): number {
  const won = ({ seat }: Place): number => Number(winners.includes(seat));
  const rivals = ranking.filter((other) => (own.team ? other.team !== own.team : other !== own));
  const isTogether = own.team ? rivals.length === 0 : rivals.every((other) => won(other) === won(own));
  if (isTogether) return TOP_POINTS * won(own);
  const leads = rivals.map((other) => won(own) - won(other) || (own.team ? 0 : own.score - other.score));
  const beaten = leads.reduce((sum, lead) => sum + (Math.sign(lead) + 1) / 2, 0);
  return Math.round((TOP_POINTS * beaten) / rivals.length);
}

function modeAfter(modes: readonly Mode[], current: Mode): Mode {
  return [...modes.slice(modes.indexOf(current) + 1), ...modes].find(hasCup) ?? current;
}

/** Turns the playlist on, keeping any score. It goes on with the named mode, or else from the room's own. */
export function startPlaylist(room: Room, name: string | undefined): void {
  const { modes } = room.services;
  let mode = name === undefined ? room.config.mode : requireMode(modes, name);
  if (name === undefined && !hasCup(mode)) mode = modeAfter(modes, mode);
  if (!hasCup(mode)) throw new BadInput(`${mode.title} is not part of the playlist.`);
  room.playlist = { played: 0, table: [], ...room.playlist, next: mode.rules.name };
}

/** Returns the playlist with this result added. Points belong to members, since seats change hands. */
export function afterMatch(room: Room, { played, table }: Playlist, result: Result): Playlist {
  const rows = room.members.flatMap(({ id, seat }) => {
    const place = result.ranking.find((each) => each.seat === seat);
    const before = table.find(({ member }) => member === id);
    const gained = place ? pointsOf(result, place) : 0;
    return place || before ? [{ member: id, points: (before?.points ?? 0) + gained, gained }] : [];
  });
  return {
    played: played + 1,
    next: modeAfter(room.services.modes, room.config.mode).rules.name,
    table: rows.sort((a, b) => b.points - a.points),
  };
}
