// A draft is a map with nothing left to generate. The editor changes drafts, and previews show them.
import type { GameMap, Size } from '../../shared/engine/maps/map.ts';
import { sizeProblem } from '../../shared/engine/maps/validate.ts';
import { ZERO } from '../../shared/engine/math/vec2.ts';
import { type BuildWorld, OFFSCREEN, type PreviewWorld } from '../../shared/engine/mode/editor.ts';
import type { EditableMode, Mode } from '../../shared/engine/mode/mode.ts';
import { completeOptions } from '../../shared/engine/mode/options.ts';
import { BadInput } from '../../shared/engine/world/bad-input.ts';
import { blankTerrain } from '../../shared/physics/terrain/paint.ts';

export function builderFor(mode: Mode, id = ''): BuildWorld {
  return (map, options = {}) =>
    mode.build({ mode: mode.rules.name, map: id, seed: 1, options: completeOptions(mode, options) }, map);
}

/** Fills in the parts of a map that are generated or left out. */
export function asDraft(mode: EditableMode, opened: GameMap): GameMap {
  const map = mode.editor.materialize?.(opened, builderFor(mode)) ?? opened;
  const problem = sizeProblem(map, true);
  if (problem) throw new BadInput(problem);
  return map.rows.length > 0 ? map : { ...map, rows: blankMap(mode, map).rows };
}

/** Builds a world that the view can draw, even if the map is unfinished. */
export function previewWorldOf(mode: Mode, map: GameMap, id?: string): PreviewWorld {
  const { requiredThings = [], preview } = mode.editor ?? {};
  const missing = requiredThings.filter((kind) => !map.things.some((thing) => thing.kind === kind));
  const whole = { ...map, things: [...map.things, ...missing.map((kind) => ({ kind, ...OFFSCREEN }))] };
  const build = builderFor(mode, id);
  return preview?.(whole, build) ?? { world: build(whole), origin: ZERO };
}

/** A legend's first character is its bare tile. */
export const blankOf = ({ customMaps: { palette } }: EditableMode): string => palette.legend[0]?.char ?? '';

/** A map with the mode's own layers and nothing in them. */
export function blankMap(mode: EditableMode, { width, height }: Size): GameMap {
  const { legend, terrain } = mode.customMaps.palette;
  const rows = legend.length > 0 ? Array(height).fill(blankOf(mode).repeat(width)) : [];
  const about = { mode: mode.rules.name, name: '', author: '', settings: {} };
  return { ...about, width, height, rows, things: [], ...(terrain && blankTerrain(width, height)) };
}
