// How a board and a run are put into words.
import type { BoardEntry, DailyInfo, Leaderboard } from '../../../shared/engine/mode/leaderboard.ts';
import type { ModeInfo } from '../../../shared/engine/mode/mode.ts';
import { formatTime } from '../../../shared/engine/world/units.ts';
import { optionsLine } from '../records/lines.ts';

export const LISTING_NOTE = 'Everyone can see a listed run’s name and watch its replay.';

export const figureOf = ({ ticks, score }: BoardEntry): string =>
  score === undefined ? formatTime(ticks) : `${score} points`;

export function boardLine(board: Leaderboard, mode: ModeInfo | undefined): string {
  const isOutdated = mode && mode.rules !== board.rules;
  return [
    board.day && `Daily challenge of ${board.day}`,
    optionsLine(board, mode),
    isOutdated && 'Earlier rules',
  ]
    .filter(Boolean)
    .join(' · ');
}

export const streakLine = ({ streak }: DailyInfo): string =>
  streak > 1 ? `That is ${streak} days in a row.` : 'Come back tomorrow for the next.';
