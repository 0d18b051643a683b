// How far the player has come in each list of levels.
import type { JSX } from 'preact';
import type { BestTime } from '../../../shared/engine/net/protocol.ts';
import { CAMPAIGN, LEVELS, levelId, TOGETHER } from '../../../shared/modes/caves/levels.ts';
import type { ModeProgress } from '../../render/progress.ts';
import { addCleared, earlierTime, isCleared } from './progress.ts';

function Summary({ bestTimes }: { bestTimes: readonly BestTime[] }): JSX.Element {
  const isDone = (id: string): boolean => isCleared(id) || bestTimes.some(({ map }) => map.id === id);
  return (
    <>
      {Object.entries({ Campaign: CAMPAIGN, Together: TOGETHER }).map(([title, levels]) => {
        const done = levels.map(levelId).filter(isDone).length;
        return (
          <label key={title} class="level-count">
            {title} <progress max={levels.length} value={done} /> {`${done} of ${levels.length}`}
          </label>
        );
      })}
    </>
  );
}

export const PROGRESS: ModeProgress = {
  Summary,
  kept: () =>
    Object.fromEntries(
      LEVELS.map(levelId)
        .filter(isCleared)
        .map((id) => [id, earlierTime(id) ?? null]),
    ),
  merge: addCleared,
};
