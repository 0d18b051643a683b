// The course list, with the player's best time and medal on each.
import type { JSX } from 'preact';
import { formatTime, seconds } from '../../../shared/engine/world/units.ts';
import { COURSE_LIST, isBuiltIn } from '../../../shared/modes/swing/course-list.ts';
import type { PanelProps } from '../../render/view.ts';
import { bestOn, medalsOn } from './best-times.ts';

/** Such as "0:16.20 · Silver", and what to go for next. */
function CourseRecord({ map }: { map: string }): JSX.Element {
  const best = bestOn(map)?.ticks ?? Infinity;
  const medals = medalsOn(map);
  const won = medals.find(({ ticks }) => best <= ticks);
  const next = medals.filter(({ ticks }) => best > ticks).at(-1);
  return (
    <>
      <span>
        {won && <i class="swing-medal" style={{ background: won.colour }} />}
        {best === Infinity ? 'No time yet' : formatTime(best)}
        {won && ` · ${won.name}`}
      </span>
      {next && (
        <small>
          {next.name} at {next.ticks / seconds(1)} s
        </small>
      )}
    </>
  );
}

export function Panel({ room, frame, isHost, send }: PanelProps): JSX.Element {
  const choose = (map: string): void => {
    send({ type: 'configure', map });
    if (frame) send({ type: 'start' });
  };
  return (
    <ul class="swing-courses" aria-label="Courses and your best times">
      {[...COURSE_LIST, ...(isBuiltIn(room.map.id) ? [] : [room.map])].map(({ id, name }) => (
        <li key={id}>
          <button
            type="button"
            disabled={!isHost}
            aria-pressed={id === room.map.id}
            onClick={() => choose(id)}
          >
            <b>{name}</b>
            <CourseRecord map={id} />
          </button>
        </li>
      ))}
    </ul>
  );
}
