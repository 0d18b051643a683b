// The party playlist: every mode in turn, with a running score.
import { isVast } from '../../shared/engine/maps/map.ts';
import { type CupMatch, type Mode, requireMode } from '../../shared/engine/mode/mode.ts';
import { completeOptions, seatRange, suits } from '../../shared/engine/mode/options.ts';
import type { Playlist, Result } from '../../shared/engine/net/protocol.ts';
import { resolveConfig } from '../matches/config.ts';
import { reseat, seated } from './members.ts';
import type { Room } from './room.ts';

const TOP_POINTS = 10;

type Place = Result['ranking'][number];

/** Of those that suit so many players, another on each lap. If none does, bots make up the number. */
export function partyMatchOf(mode: Mode, players: number, lap: number): CupMatch {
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
  const { options = {}, map } = partyMatchOf(mode, players, Math.floor(played / modes.length));
  const maps = mode.maps.filter(({ requires, size }) => !(size && isVast(size)) && suits(requires, options));
  const wish = { mode: next, options, map: map ?? maps[randomWord() % maps.length].id };
  room.config = await resolveConfig(room.services, wish, players);
  reseat(room);
  room.isDirty = true;
}

/**
 * The share of its rivals that a seat has beaten, a tie counting half, so a match is worth the same whatever
 * its size. Teammates are no rivals, and stand or fall together, as do all the players of a co-operative match.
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
  const following = [...modes.slice(modes.indexOf(current) + 1), ...modes];
  return following.find(({ cup }) => cup) ?? current;
}

/** The playlist once the room's match has ended so. Points belong to members, since seats change hands. */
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
