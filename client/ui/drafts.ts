// From a mode or a file to a draft, and from a draft to a world.
import type { GameMap, Size } from '../../shared/engine/maps/map.ts';
import { sizeProblem } from '../../shared/engine/maps/validate.ts';
import { ZERO } from '../../shared/engine/math/vec2.ts';
import { type BuildWorld, OFFSCREEN, type PreviewWorld } from '../../shared/engine/mode/editor.ts';
import type { EditableMode, Mode } from '../../shared/engine/mode/mode.ts';
import { completeOptions } from '../../shared/engine/mode/options.ts';
import { BadInput } from '../../shared/engine/world/bad-input.ts';
import { blankTerrain } from '../../shared/physics/terrain/paint.ts';

/** Views choose a map's look by its id. */
export function builderFor(mode: Mode, id = ''): BuildWorld {
  return (map, options = {}) =>
    mode.build({ mode: mode.rules.name, map: id, seed: 1, options: completeOptions(mode, options) }, map);
}

/** The map itself, unless a part of it is generated or left out. */
export function asDraft(mode: EditableMode, opened: GameMap): GameMap {
  const map = mode.editor.materialize?.(opened, builderFor(mode)) ?? opened;
  const problem = sizeProblem(map, true);
  if (problem) throw new BadInput(problem);
  return map.rows.length > 0 ? map : { ...map, rows: blankMap(mode, map).rows };
}

export function previewWorldOf(mode: Mode, map: GameMap, id?: string): PreviewWorld {
  const { requiredThings = [], preview } = mode.editor ?? {};
  const missing = requiredThings.filter((kind) => !map.things.some((thing) => thing.kind === kind));
  const whole = { ...map, things: [...map.things, ...missing.map((kind) => ({ kind, ...OFFSCREEN }))] };
  const build = builderFor(mode, id);
  return preview?.(whole, build) ?? { world: build(whole), origin: ZERO };
}

/** A legend's first character is its bare tile. */
export const blankOf = ({ customMaps: { palette } }: EditableMode): string => palette.legend[0]?.char ?? '';

/** Of the mode's own layers, with nothing in them. */
export function blankMap(mode: EditableMode, { width, height }: Size): GameMap {
  const rows =
    mode.customMaps.palette.legend.length > 0 ? Array(height).fill(blankOf(mode).repeat(width)) : [];
  const about = { mode: mode.rules.name, name: '', author: '', settings: {} };
  return {
    ...about,
    width,
    height,
    rows,
    things: [],
    ...(mode.customMaps.palette.terrain && blankTerrain(width, height)),
  };
}
