// The cup's score, as a table and as a podium.
import type { JSX } from 'preact';
import { type Cup, type CupRow, isCupOver } from '../../../shared/engine/net/protocol.ts';
import { listNames } from '../../net/notices.ts';
import { useShortList } from '../../ui/layout.tsx';
import { ordinal, PlayerName } from '../../ui/result.tsx';
import { useRoom } from './context.ts';
import { countMatches } from './cup.tsx';

const ROWS_SHOWN = 8;
const PODIUM_PLACES = [1, 2, 3];
const NAMES_ON_PODIUM = 9;

export const rankedRows = ({ table }: Cup): CupRow[] => table.filter(({ played }) => played > 0);

const namesAt = (cup: Cup, place: number): string[] =>
  rankedRows(cup).flatMap((row) => (row.place === place ? [row.name] : []));

export function cupHeadline(cup: Cup): string {
  const names = namesAt(cup, 1);
  if (names.length === 0) return 'The cup is over';
  if (names.length === 1) return `${names[0]} wins the cup!`;
  return `${names.length === 2 ? listNames(names) : `${names.length} players`} share the cup!`;
}

export function Standings({ cup }: { cup: Cup }): JSX.Element | null {
  const { isOwn } = useRoom();
  const rows = rankedRows(cup);
  const [shown, toggle] = useShortList(rows, ROWS_SHOWN, ({ member }) => isOwn(member));
  if (rows.length === 0) return null;
  const turnsDiffer = rows.some(({ played }) => played !== rows[0].played);
  return (
    <div class="standings">
      <table>
        <thead>
          <tr>
            <th scope="col" colSpan={2}>
              {isCupOver(cup) ? 'Final score' : `Cup after ${countMatches(cup.played)}`}
            </th>
            <th scope="col">Points</th>
            {turnsDiffer && <th scope="col">Played</th>}
            {turnsDiffer && <th scope="col">Average</th>}
          </tr>
        </thead>
        <tbody>
          {shown.map(({ member, name, bot, place, points, gained, played }) => (
            <tr key={member} class={isOwn(member) ? 'own' : undefined}>
              <td>{place}</td>
              <th scope="row">
                <PlayerName name={name} notes={[isOwn(member) && 'you', bot > 0 && 'bot']} />
              </th>
              <td>
                {gained > 0 && <small>+{gained}</small>} {points}
              </td>
              {turnsDiffer && <td>{played}</td>}
              {turnsDiffer && <td>{(points / played).toFixed(1)}</td>}
            </tr>
          ))}
        </tbody>
      </table>
      {(turnsDiffer || toggle) && (
        <div class="row">
          <p class="note">
            {turnsDiffer && 'Places go by average points per match, so fewer turns cost nothing.'}
          </p>
          {toggle}
        </div>
      )}
    </div>
  );
}

/** Those who tie share a step, and the steps that their tie skips are left out. */
export function Podium({ cup }: { cup: Cup }): JSX.Element {
  const places = PODIUM_PLACES.filter((place) => namesAt(cup, place).length > 0);
  return (
    <ol class="podium" aria-label="Podium">
      {places.map((place) => (
        <li key={place} class={`place-${place}`}>
          <bdi>{listNames(namesAt(cup, place), Math.floor(NAMES_ON_PODIUM / places.length))}</bdi>
          <b>{ordinal(place)}</b>
        </li>
      ))}
    </ol>
  );
}
