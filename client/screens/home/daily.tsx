// The daily challenge's button, with the player's streak and the way to the day's leaderboard.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { ModeInfo } from '../../../shared/engine/mode/mode.ts';
import { fetchDaily } from '../../net/leaderboards.ts';
import { usePublicLists } from '../../net/public-lists.ts';
import { createRoom } from '../../net/tokens.ts';
import { IconButton } from '../../ui/buttons.tsx';
import { useFetched } from '../../ui/hooks.ts';
import { LeaderboardDialog } from '../leaderboard/lazy-dialog.ts';

const REFRESH_MS = 30_000;

/** It asks again, since midnight may have passed while the page was open. */
async function playDaily(): Promise<string> {
  const { mode, map, options, seed } = await fetchDaily();
  return createRoom({ mode, map: map.id, options, seed, bots: 0 }, true, { isDaily: true });
}

interface DailyProps {
  readonly modes: readonly ModeInfo[];
  enter(findRoom: () => Promise<string>): void;
}

export function DailyChallenge({ modes, enter }: DailyProps): JSX.Element | null {
  const { value: daily } = useFetched(fetchDaily, REFRESH_MS, 'always');
  const [showsBoard, setShowsBoard] = useState(false);
  const hasLists = usePublicLists();
  const mode = modes.find(({ name }) => name === daily?.mode);
  if (!daily || !mode) return null;
  const { day, map, options, streak, finished } = daily;
  return (
    <div class="daily">
      <button type="button" onClick={() => enter(playDaily)}>
        <span>
          Daily challenge{finished && ' ✓'} {streak > 0 && <small>{streak}-day streak</small>}
        </span>
        <small>{`${mode.title} · ${map.name}`}</small>
      </button>
      {hasLists && (
        <IconButton icon="records" label="Today’s leaderboard" onClick={() => setShowsBoard(true)} />
      )}
      {showsBoard && (
        <LeaderboardDialog
          key={day}
          board={{ mode: mode.name, map: map.id, options, rules: mode.rules, day }}
          mapName={map.name}
          mode={mode}
          onClose={() => setShowsBoard(false)}
        />
      )}
    </div>
  );
}
