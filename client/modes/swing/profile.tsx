// The player's best medal on each built-in course, under any options.
import type { JSX } from 'preact';
import type { BestTime } from '../../../shared/engine/net/protocol.ts';
import { COURSE_LIST } from '../../../shared/modes/swing/course-list.ts';
import type { ModeProgress } from '../../render/progress.ts';
import { addEarlierTime, earlierRun, medalsOn } from './best-runs.ts';

function Summary({ bestTimes }: { bestTimes: readonly BestTime[] }): JSX.Element {
  return (
    <ul class="medals" aria-label="Medals">
      {COURSE_LIST.map(({ id, name }) => {
        const times = bestTimes.flatMap(({ map, ticks }) => (map.id === id ? ticks : []));
        const best = Math.min(earlierRun(id)?.ticks ?? Infinity, ...times);
        const won = medalsOn(id).find(({ ticks }) => best <= ticks);
        return (
          <li key={id} class={won && 'won'}>
            <svg viewBox="0 0 24 30" aria-hidden="true">
              <path d="M4 1h16l-5 12H9z" />
              <circle cx="12" cy="19" r="9" fill={won?.colour ?? 'none'} />
            </svg>
            <b>{name}</b> <small>{won?.name ?? 'No medal yet'}</small>
          </li>
        );
      })}
    </ul>
  );
}

/** The server has every time but those of release 0.1.0. A ghost's path is too long for a link. */
export const PROGRESS: ModeProgress = {
  Summary,
  kept: () =>
    Object.fromEntries(
      COURSE_LIST.flatMap(({ id }) => earlierRun(id) ?? []).map(({ map, ticks }) => [map, ticks]),
    ),
  merge(levels) {
    for (const { id } of COURSE_LIST) if (levels[id]) addEarlierTime(id, levels[id]);
  },
};
