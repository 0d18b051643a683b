import type { GameMap, MapProblem } from '../../../shared/maps/map.ts';
import { mapProblems } from '../../../shared/maps/validate.ts';
import type { Forecast } from '../../../shared/modes/drafting.ts';
import { requireMode } from '../../../shared/modes/index.ts';
import { builderFor } from './drafts.ts';

export interface Review {
  readonly map: GameMap;
  /** The server would refuse the map for these, and for no others. */
  readonly problems: readonly MapProblem[];
  readonly forecast: Forecast;
}

export function review(map: GameMap): Review {
  const mode = requireMode(map.mode);
  const problems = mapProblems(map, mode);
  const forecast = problems.length === 0 ? mode.drafting.forecast?.(map, builderFor(mode)) : undefined;
  return { map, problems, forecast: forecast ?? {} };
}
