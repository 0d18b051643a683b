// The words of a row in the profile's records. They only put into text what the server's entry says.
import type { ModeInfo } from '../../../shared/engine/mode/mode.ts';
import type { BestTime, HistoryEntry } from '../../../shared/engine/net/protocol.ts';
import { formatTime } from '../../../shared/engine/world/units.ts';
import { teamIdentity } from '../../render/palette.ts';
import { figureLabels, headline, ordinal, teamName } from '../../ui/result.tsx';

/** A line may wrap between its parts, and between words, but never parts a number from its unit. */
function lineOf(parts: readonly (string | false | undefined)[]): string {
  return parts
    .filter(Boolean)
    .join(' · ')
    .replace(/(\d) (?=\p{L})/gu, '$1\u00a0');
}

/** A time is compared only with those that had the same options, so the options are shown. */
export function optionsLine({ options }: Pick<BestTime, 'options'>, mode: ModeInfo | undefined): string {
  const labelOf = ([key, value]: [string, string]): string =>
    mode?.options.find((option) => option.key === key)?.choices.find((choice) => choice.value === value)
      ?.label ?? value;
  return lineOf(Object.entries(options).map(labelOf));
}

/** The guest's own figures, after their team or else their place. Release 0.1.0 stored a score with no unit. */
export function ownLine({ row, result }: HistoryEntry): string {
  const [score, ...others] = figureLabels(row);
  return lineOf([
    row.team > 0 ? teamName(row.team) : result.ranking.length > 1 && `${ordinal(row.place)} place`,
    row.figures[0].unit ? score : `Score ${score}`,
    ...others,
  ]);
}

/** How the match ended. Its length is left out where the guest has a finishing time, which would differ from it. */
export function matchLine({ row, result, ticks }: HistoryEntry): string {
  const totals = result.teams.map(({ team, score }) => `${teamIdentity(team).name} ${score}`).join(', ');
  const hasOnlyDetail = !totals && row.team > 0;
  return lineOf([
    headline(result),
    hasOnlyDetail ? result.detail : totals,
    row.ticks === undefined && `lasted ${formatTime(ticks).slice(0, -3)}`,
  ]);
}
