// What the editor takes from a mode: its palette, a new map, and what is wrong with a map.
import type { GameMap, MapProblem } from '../../../shared/engine/maps/map.ts';
import { mapProblems } from '../../../shared/engine/maps/validate.ts';
import type { MapForecast } from '../../../shared/engine/mode/editor.ts';
import { type EditableMode, isEditable, requireMode } from '../../../shared/engine/mode/mode.ts';
import { MODES } from '../../../shared/modes/index.ts';
import { blankMap, builderFor } from '../../ui/drafts.ts';

export const EDITABLE_MODES: readonly EditableMode[] = MODES.filter(isEditable);

export const modeOf = (map: GameMap): EditableMode => requireMode(EDITABLE_MODES, map.mode);

/** An entry of the palette. `name` is a tile's character or a thing's kind. */
export interface PaletteItem {
  readonly layer: 'ground' | 'tile' | 'thing';
  readonly name: string;
  readonly label: string;
}

export function itemsOf({ customMaps: { palette } }: EditableMode): PaletteItem[] {
  return [
    ...(palette.terrain ? [{ layer: 'ground', name: '', label: 'Ground' } as const] : []),
    ...palette.legend.map(({ char, label }): PaletteItem => ({ layer: 'tile', name: char, label })),
    ...palette.things.map(({ kind, label }): PaletteItem => ({ layer: 'thing', name: kind, label })),
  ];
}

export interface DraftCheck {
  readonly map: GameMap;
  /** The server would refuse the map for these, and for no others. */
  readonly problems: readonly MapProblem[];
  readonly forecast: MapForecast;
}

export function checkDraft(map: GameMap): DraftCheck {
  const mode = modeOf(map);
  const problems = mapProblems(map, mode);
  const forecast = problems.length === 0 ? mode.editor.forecast?.(map, builderFor(mode)) : undefined;
  return { map, problems, forecast: forecast ?? {} };
}

export const maxCountOf = (map: GameMap, kind: string): number =>
  modeOf(map).customMaps.palette.things.find((entry) => entry.kind === kind)?.max ?? 0;

export const UNNAMED = 'My map';

/** Makes typed text fit to be a map's name or author. */
export const cleanText = (typed: string): string => typed.replace(/[\p{Cc}\s]+/gu, ' ').trim();

export function newDraft(mode: EditableMode, author: string): GameMap {
  const starter = mode.editor.starter();
  return { ...blankMap(mode, starter), name: UNNAMED, author, ...starter };
}
