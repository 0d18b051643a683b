// With the results, what each player's village kept. There and in the lobby, the player's best stars.
import type { JSX } from 'preact';
import { all, only } from '../../../shared/engine/world/entities.ts';
import { DIFFICULTIES, SEASON, VILLAGE, type Village } from '../../../shared/modes/wildfire/state.ts';
import {
  countHouses,
  decidingHouses,
  guardsOf,
  housesForStars,
  MAX_STARS,
  starsFor,
  stormCount,
  villageName,
} from '../../../shared/modes/wildfire/villages.ts';
import { type Frame, isCalledYou, nameOf } from '../../render/frame.ts';
import type { PanelProps } from '../../render/view.ts';
import { SHORTCUT } from './shortcut.ts';
import { bestStars, RATED_MAP, Stars } from './stars.tsx';

function VillageRow({ frame, village }: { frame: Frame; village: Village }): JSX.Element {
  const count = countHouses(frame.confirmed, village);
  const guards = guardsOf(frame.confirmed, village);
  const names = guards.map((seat) => (isCalledYou(frame, seat) ? 'You' : nameOf(frame, seat)));
  return (
    <tr>
      <th scope="row">
        {villageName(frame.confirmed, village.id)} <bdi>{names.join(', ') || 'No guard'}</bdi>
      </th>
      <td>
        {count.standing} of {count.built}
      </td>
      <td>
        <Stars count={starsFor(count)} />
      </td>
    </tr>
  );
}

function Saved({ frame }: { frame: Frame }): JSX.Element {
  const { confirmed } = frame;
  const { creatures, creaturesAtStart, greenPercent } = only(confirmed, SEASON);
  const count = decidingHouses(confirmed);
  const stars = starsFor(count);
  return (
    <>
      <p class="wildfire-rating">
        <Stars count={stars} />
        {stars < MAX_STARS && (
          <small>
            {stars === 0 ? 'A star' : 'The next star'} needs {housesForStars(count, stars + 1)} of{' '}
            {count.built} houses{count.village && ' in every village'}.
          </small>
        )}
      </p>
      {stormCount(confirmed) === 1 && (
        <table aria-label="Houses saved in each village">
          <tbody>
            {all(confirmed, VILLAGE).map((village) => (
              <VillageRow key={village.id} frame={frame} village={village} />
            ))}
          </tbody>
        </table>
      )}
      <small>
        Saved: {creatures} of {creaturesAtStart} creatures, {greenPercent}% of the land
      </small>
    </>
  );
}

export function Panel({ room, frame, isHost, send }: PanelProps): JSX.Element | null {
  const best = bestStars.get();
  const showsBest = room.map.id === RATED_MAP && Object.keys(best).length > 0;
  const { label, map, options } = SHORTCUT;
  const isSandbox = room.options.play === options.play;
  const offersShortcut = isHost && !frame && !(isSandbox && room.map.id === map);
  if (!offersShortcut && (isSandbox || !(frame || showsBest))) return null;
  return (
    <div class="wildfire-panel">
      {offersShortcut && (
        <button type="button" onClick={() => send({ type: 'configure', map, options })}>
          {label}
        </button>
      )}
      {frame && <Saved frame={frame} />}
      {showsBest && !isSandbox && (
        <ul aria-label="Your best stars">
          {DIFFICULTIES.map((difficulty) => (
            <li key={difficulty}>
              {difficulty} <Stars count={best[difficulty] ?? 0} />
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
