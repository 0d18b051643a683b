// A match's result, in words and as a table. The results screen, the records and replays all show it.
import './result.css';
import type { JSX } from 'preact';
import type { Figure, Result, ResultRow, TeamResult, Verdict } from '../../shared/engine/mode/result.ts';
import { formatTime } from '../../shared/engine/world/units.ts';
import { Emblem } from '../render/hud.tsx';
import { type Identity, seatIdentity, teamIdentity } from '../render/palette.ts';
import { Portrait } from './portrait.tsx';

const VERDICTS: Record<Verdict, string> = { won: 'Won', lost: 'Lost', drew: 'Drew' };
export const VERDICTS_TO_PLAYER: Record<Verdict, string> = {
  won: 'You won!',
  lost: 'You lost',
  drew: 'You drew',
};

export const teamName = (team: number): string => `Team ${teamIdentity(team).name}`;

export function headline({ title, ranking, teams }: Result): string {
  if (title) return title;
  const winners = ranking.filter(({ outcome }) => outcome === 'won');
  // A result of release 0.1.0 has teams only in its rows.
  const team = (teams.find(({ outcome }) => outcome === 'won') ?? winners[0])?.team;
  if (team) return `${teamName(team)} wins!`;
  if (winners.length > 0) return winners.length === 1 ? `${winners[0].name} wins!` : 'A shared win!';
  return ranking.some(({ outcome }) => outcome === 'drew') ? 'A draw' : 'Nobody wins';
}

/** "Won", "Lost", "Drew" or "Left". */
export const verdictLabel = ({ left, outcome }: ResultRow): string => (left ? 'Left' : VERDICTS[outcome]);

const SUFFIXES: Record<string, string> = { one: 'st', two: 'nd', few: 'rd', other: 'th' };
const ORDINALS = new Intl.PluralRules('en', { type: 'ordinal' });

export const ordinal = (place: number): string => `${place}${SUFFIXES[ORDINALS.select(place)]}`;

const formatFigure = ({ value, unit }: Figure): string => `${value} ${unit}`.trim();

/** The score with its unit, then the mode's other figures, and then any finishing time. */
export function figureLabels({ figures, ticks }: ResultRow): string[] {
  return [...figures.map(formatFigure), ...(ticks === undefined ? [] : [formatTime(ticks)])];
}

export function Badge({ of }: { of: Identity }): JSX.Element {
  return (
    <span class="badge">
      <Emblem of={of} />
    </span>
  );
}

/** A name, and after it whichever notes apply. They move below it where there is no room. */
export function PlayerName({
  name,
  notes,
}: {
  name: string;
  notes: readonly (string | false)[];
}): JSX.Element {
  return (
    <span class="player-name">
      <bdi>{name}</bdi> <small>{notes.filter(Boolean).join(' · ')}</small>
    </span>
  );
}

interface ResultTableProps {
  readonly result: Result;
  /** Picks the rows to mark as "you". */
  isOwn?(row: ResultRow): boolean;
}

function Row({ row, isOwn, isInTeam }: { row: ResultRow; isOwn: boolean; isInTeam: boolean }): JSX.Element {
  const { name, bot, seat, team, place, outcome, left } = row;
  const [score, ...others] = figureLabels(row);
  const classes = [isOwn && 'own', outcome === 'won' && !isInTeam && 'won'];
  return (
    <li class={classes.filter(Boolean).join(' ')}>
      {!isInTeam && <span class="place">{place}</span>}
      {!isInTeam && <Badge of={team ? teamIdentity(team) : seatIdentity(seat)} />}
      {row.outfit && <Portrait outfit={row.outfit} />}
      <PlayerName name={name} notes={[isOwn && 'you', bot > 0 && 'bot', left && 'left']} />
      <span class="figures">
        <strong>{score}</strong> <small>{others.join(' · ')}</small>
      </span>
    </li>
  );
}

function Team({ total, result, isOwn }: ResultTableProps & { total: TeamResult }): JSX.Element {
  const { team, score, bonus, outcome } = total;
  const rows = result.ranking.filter((row) => row.team === team);
  return (
    <ul class={outcome === 'won' ? 'won' : undefined} aria-label={teamName(team)}>
      <li class="total">
        <Badge of={teamIdentity(team)} />
        <b>{teamName(team)}</b>
        <strong>{score}</strong>
      </li>
      {rows.map((row, index) => (
        <Row key={index} row={row} isOwn={!!isOwn?.(row)} isInTeam />
      ))}
      {bonus !== 0 && (
        <li>
          <span class="note">Team bonus</span>
          <strong>{bonus > 0 ? `+${bonus}` : bonus}</strong>
        </li>
      )}
    </ul>
  );
}

/** Every row of a result. With teams, the rows and any bonus stand under the total that they add up to. */
export function ResultTable({ result, isOwn }: ResultTableProps): JSX.Element {
  const teams = [...result.teams].sort((a, b) => b.score - a.score);
  return (
    <div class="result">
      {teams.map((total) => (
        <Team key={total.team} {...{ total, result, isOwn }} />
      ))}
      {teams.length === 0 && (
        <ol>
          {result.ranking.map((row, index) => (
            <Row key={index} row={row} isOwn={!!isOwn?.(row)} isInTeam={false} />
          ))}
        </ol>
      )}
    </div>
  );
}
