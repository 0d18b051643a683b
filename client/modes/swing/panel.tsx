// The course list, with the player's best time and medal on each.
import type { JSX } from 'preact';
import type { LevelSetup } from '../../../shared/engine/mode/level.ts';
import { formatTime, seconds } from '../../../shared/engine/world/units.ts';
import { COURSE_LIST, isBuiltIn } from '../../../shared/modes/swing/course-list.ts';
import { bestTime, isNewBest, unrecordedTime, useBestTimes } from '../../net/best-times.ts';
import type { PanelProps } from '../../render/view.ts';
import { earlierRun, medalsOn } from './best-runs.ts';

/** Such as "0:16.20 · Silver". */
function MedalTime({ map, ticks }: { map: string; ticks: number }): JSX.Element {
  const won = medalsOn(map).find((medal) => ticks <= medal.ticks);
  return (
    <span>
      {won && <i class="swing-medal" style={{ background: won.colour }} />}
      {formatTime(ticks)} {won && `· ${won.name}`}
    </span>
  );
}

/** The player's times on a course, and what to go for next. */
function CourseRecord({ setup }: { setup: LevelSetup }): JSX.Element {
  const { map } = setup;
  const best = bestTime(setup);
  const earlier = unrecordedTime(setup, earlierRun(map)?.ticks);
  const quickest = earlier ?? best ?? Infinity;
  const next = medalsOn(map)
    .filter(({ ticks }) => quickest > ticks)
    .at(-1);
  return (
    <>
      {quickest === Infinity && <span>No time yet</span>}
      {best !== undefined && <MedalTime map={map} ticks={best} />}
      {earlier !== undefined && (
        <small>
          Earlier: <MedalTime map={map} ticks={earlier} />
        </small>
      )}
      {next && (
        <small>
          {next.name} at {next.ticks / seconds(1)} s
        </small>
      )}
    </>
  );
}

export function Panel({ room, frame, isHost, send }: PanelProps): JSX.Element {
  useBestTimes();
  const choose = (map: string): void => {
    send({ type: 'configure', map });
    if (frame) send({ type: 'start' });
  };
  return (
    <>
      {frame && isNewBest(frame.match) && <strong class="swing-news">A new best time!</strong>}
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
              <CourseRecord setup={{ mode: room.mode, map: id, options: room.options }} />
            </button>
          </li>
        ))}
      </ul>
    </>
  );
}
