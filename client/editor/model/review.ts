import type { GameMap, MapProblem } from '../../../shared/maps/map.ts';
import { mapProblems } from '../../../shared/maps/validate.ts';
import type { MapForecast } from '../../../shared/modes/drafting.ts';
import { requireMode } from '../../../shared/modes/mode.ts';
import { builderFor } from './drafts.ts';
import { EDITABLE_MODES } from './modes.ts';

export interface DraftCheck {
  readonly map: GameMap;
  /** The server would refuse the map for these, and for no others. */
  readonly problems: readonly MapProblem[];
  readonly forecast: MapForecast;
}

export function checkDraft(map: GameMap): DraftCheck {
  const mode = requireMode(EDITABLE_MODES, map.mode);
  const problems = mapProblems(map, mode);
  const forecast = problems.length === 0 ? mode.editor.forecast?.(map, builderFor(mode)) : undefined;
  return { map, problems, forecast: forecast ?? {} };
}
