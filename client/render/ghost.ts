// A ghost is the path of an earlier run, which a scene draws beside the player's. It touches nothing.
import { mix, type Vec2, vec } from '../../shared/engine/math/vec2.ts';
import type { Setup } from '../../shared/engine/world/world.ts';

/** A path is stored in browsers, so these two never change. */
const SAMPLE_TICKS = 6;
const SAMPLES_PER_TILE = 10;
/** Two samples this far apart mean that the player respawned between them. */
const JUMP_TILES = 8;

export const GHOST_ALPHA = 0.6;

/** Where a run is, by its own clock. With no place, its player is out of sight for a moment. */
export interface RunPoint {
  readonly ticks: number;
  readonly at?: Vec2;
}

/** A run from a replay, which the player has chosen to race. */
export interface Rival {
  readonly name: string;
  readonly ticks: number;
  readonly setup: Setup;
  /** x, y, x, y and so on. */
  readonly path: readonly number[];
}

/** If the clock has gone back, as for a new attempt, the path is cut back to it first. */
export function extendPath(path: number[], { ticks, at }: RunPoint): void {
  const length = 2 * (Math.floor(ticks / SAMPLE_TICKS) + 1);
  if (path.length > length) path.length = length - 2;
  const sample = at ? [at.x, at.y].map((tiles) => Math.round(tiles * SAMPLES_PER_TILE)) : path.slice(-2);
  while (sample.length > 0 && path.length < length) path.push(...sample);
}

/** Where a run was after so many ticks. Nothing once it has finished. */
export function ghostAt({ path }: Pick<Rival, 'path'>, ticks: number): Vec2 | undefined {
  const place = Math.max(0, ticks) / SAMPLE_TICKS;
  const first = Math.floor(place);
  if (2 * first + 3 >= path.length) return undefined;
  const [from, to] = [first, first + 1].map((i) =>
    vec(path[2 * i] / SAMPLES_PER_TILE, path[2 * i + 1] / SAMPLES_PER_TILE),
  );
  return Math.hypot(to.x - from.x, to.y - from.y) > JUMP_TILES ? from : mix(from, to, place - first);
}

let chosen: Rival | undefined;

export function chooseRival(rival: Rival | undefined): void {
  chosen = rival;
}

export const rivalOn = ({ mode, map }: Pick<Setup, 'mode' | 'map'>): Rival | undefined =>
  chosen?.setup.mode === mode && chosen.setup.map === map ? chosen : undefined;
