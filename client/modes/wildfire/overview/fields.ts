// The overview's dots as fields of numbers from 0 to 1, which can be blended in space and eased in time.
import { clamp, lerp } from '../../../../shared/engine/math/scalar.ts';
import {
  type Overview,
  overviewOf,
  PATCH_DOTS,
  PATCH_SIDE,
} from '../../../../shared/engine/world/overview.ts';
import { layerOf, type World } from '../../../../shared/engine/world/world.ts';
import { MINIMAP, MINIMAP_SIDE, MinimapDot, tilesPerDot } from '../../../../shared/modes/wildfire/minimap.ts';
import {
  ashLevelOf,
  dotOf,
  fireLevelOf,
  Land,
  landOf,
  MAX_LEVEL,
} from '../../../../shared/modes/wildfire/overview.ts';
import { decay, type Viewport } from '../../../render/viewport.ts';

const LAND_FIELDS = ['forest', 'crop', 'sand', 'water', 'dug', 'road', 'wall'] as const;
/** `ash` and `fire` ease toward their goals. `embers` is the fire that has been, and fades slowly. */
const FIRE_FIELDS = ['ashGoal', 'fireGoal', 'ash', 'fire', 'embers'] as const;

export type FieldName = (typeof LAND_FIELDS | typeof FIRE_FIELDS)[number];

const EASING_HALF_LIFE_SECONDS = 0.3;
const EMBER_HALF_LIFE_SECONDS = 7;
/** A patch is painted again once a value in it may have moved this far. */
const VISIBLE_CHANGE = 0.02;
const NEGLIGIBLE = 0.004;

export interface Fields extends Record<FieldName, Float32Array> {
  /** In dots. Each field is laid out row by row. */
  readonly width: number;
  readonly height: number;
  source: Overview;
  /** The version of each plane that has been read. */
  readonly versions: Int32Array;
  /** How far each patch's fire has moved since it was last marked as stale. */
  readonly drift: Float32Array;
  /** The patches that need painting, in order of how long they have waited. */
  readonly staleLand: Set<number>;
  readonly staleFire: Set<number>;
}

export function createFields(source: Overview): Fields {
  const [width, height] = [source.columns * PATCH_SIDE, source.rows * PATCH_SIDE];
  const arrays = [...LAND_FIELDS, ...FIRE_FIELDS].map((name) => [name, new Float32Array(width * height)]);
  return {
    ...(Object.fromEntries(arrays) as Record<FieldName, Float32Array>),
    width,
    height,
    source,
    versions: new Int32Array(source.versions.length).fill(-1),
    drift: new Float32Array(source.columns * source.rows),
    staleLand: new Set(),
    staleFire: new Set(),
  };
}

const DOT_OF_MINIMAP: Readonly<Record<number, number>> = {
  [MinimapDot.Forest]: Land.Meadow + MAX_LEVEL,
  [MinimapDot.Water]: Land.Shore + MAX_LEVEL,
  [MinimapDot.Ash]: dotOf(Land.Meadow, MAX_LEVEL, 0),
  [MinimapDot.Fire]: dotOf(Land.Meadow, 2, 1),
};

/** Until a plane has arrived, the minimap stands in for it. */
function roughDotAt(world: World, x: number, y: number): number {
  const [column, row] = [x, y].map((tile) =>
    Math.min(MINIMAP_SIDE - 1, Math.floor(tile / tilesPerDot(world))),
  );
  return DOT_OF_MINIMAP[layerOf(world, MINIMAP).cells[row * MINIMAP_SIDE + column]] ?? Land.Meadow;
}

function setLand(fields: Fields, at: number, land: number): void {
  const isWet = land >= Land.Shore && land < Land.Road;
  fields.forest[at] = land < Land.Shore ? land / MAX_LEVEL : 0;
  fields.water[at] = isWet ? (land - Land.Shore) / MAX_LEVEL : 0;
  fields.sand[at] = isWet ? lerp(0.6, 1, fields.water[at]) : 0;
  fields.crop[at] = Number(land === Land.Crop);
  fields.dug[at] = Number(land === Land.Dug);
  fields.road[at] = Number(land === Land.Road);
  fields.wall[at] = Number(land === Land.Wall);
}

/** A patch's edge is blended with its neighbours'. */
function markAround({ columns, rows }: Overview, stale: Set<number>, patch: number): void {
  for (const down of [0, -1, 1]) {
    const row = clamp(Math.floor(patch / columns) + down, 0, rows - 1);
    for (const across of [0, -1, 1])
      stale.add(row * columns + clamp((patch % columns) + across, 0, columns - 1));
  }
}

function readPlane(fields: Fields, world: World, plane: number): void {
  const { source } = fields;
  const [patch, isFire] = [plane >> 1, plane % 2 === 1];
  const [left, top] = [
    (patch % source.columns) * PATCH_SIDE,
    Math.floor(patch / source.columns) * PATCH_SIDE,
  ];
  const isFirst = fields.versions[plane] < 0;
  for (let index = 0; index < PATCH_DOTS; index++) {
    const [x, y] = [left + (index % PATCH_SIDE), top + Math.floor(index / PATCH_SIDE)];
    const dot =
      source.versions[plane] > 0
        ? source.dots[patch * PATCH_DOTS + index]
        : roughDotAt(world, x * source.tilesPerDot, y * source.tilesPerDot);
    const at = y * fields.width + x;
    if (!isFire) setLand(fields, at, landOf(dot));
    else {
      fields.ashGoal[at] = ashLevelOf(dot) / MAX_LEVEL;
      fields.fireGoal[at] = fireLevelOf(dot) / MAX_LEVEL;
      if (isFirst) fields.ash[at] = fields.ashGoal[at];
    }
  }
  fields.versions[plane] = source.versions[plane];
  if (!isFire) markAround(source, fields.staleLand, patch);
}

/** Returns the largest change of any value. */
function easePatch(fields: Fields, patch: number, kept: number, embersKept: number): number {
  const { ash, ashGoal, fire, fireGoal, embers, width, source } = fields;
  const first = (Math.floor(patch / source.columns) * width + (patch % source.columns)) * PATCH_SIDE;
  let largest = 0;
  for (let start = first; start < first + PATCH_SIDE * width; start += width) {
    for (let at = start; at < start + PATCH_SIDE; at++) {
      const ashGap = ashGoal[at] - ash[at];
      const fireGap = fireGoal[at] - fire[at];
      if (ashGap === 0 && fireGap === 0 && embers[at] === 0) continue;
      const isClose = Math.abs(ashGap) + Math.abs(fireGap) < NEGLIGIBLE;
      ash[at] = ashGoal[at] - (isClose ? 0 : ashGap * kept);
      fire[at] = fireGoal[at] - (isClose ? 0 : fireGap * kept);
      const glowing = Math.max(
        Math.min(1, 2 * fire[at]),
        embers[at] < NEGLIGIBLE ? 0 : embers[at] * embersKept,
      );
      const eased = Math.max(Math.abs(ashGap), Math.abs(fireGap)) * (1 - kept);
      largest = Math.max(largest, eased, Math.abs(glowing - embers[at]) / 4);
      embers[at] = glowing;
    }
  }
  return largest;
}

/** Reads the planes that have changed, and eases the fire toward them. */
export function updateFields(viewport: Viewport, fields: Fields, world: World): void {
  // After a keyframe the planes come again, and the picture stays as it was until they do.
  if (fields.source !== overviewOf(world)) fields.versions.fill(0);
  fields.source = overviewOf(world);
  const { source, versions, drift } = fields;
  for (let plane = 0; plane < versions.length; plane++)
    if (versions[plane] !== source.versions[plane]) readPlane(fields, world, plane);
  const [kept, embersKept] = [
    decay(viewport, EASING_HALF_LIFE_SECONDS),
    decay(viewport, EMBER_HALF_LIFE_SECONDS),
  ];
  for (let patch = 0; patch < drift.length; patch++) {
    drift[patch] += easePatch(fields, patch, kept, embersKept);
    if (drift[patch] < VISIBLE_CHANGE) continue;
    drift[patch] = 0;
    markAround(source, fields.staleFire, patch);
  }
}
