import type { Thing } from '../../engine/maps/map.ts';
import { sin } from '../../engine/math/scalar.ts';
import { type Vec2, vec } from '../../engine/math/vec2.ts';
import type { BuiltInMap } from '../../engine/mode/mode.ts';
import type { Curve, TerrainCanvas, TerrainShape } from '../../physics/terrain/paint.ts';
import { ellipse, paintedMap, union } from '../../physics/terrain/paint.ts';
import { COURSE_LIST, type CourseId } from './course-list.ts';

// The parts from which the built-in courses are made. Lengths are in tiles. 0 degrees is right, and 90 is down.

type Spot = readonly [x: number, y: number];
type HoopSpot = readonly [x: number, y: number, degrees?: number, radius?: number];

export function defineMap(
  id: CourseId,
  [width, height]: Spot,
  paint: (canvas: TerrainCanvas) => void,
  things: readonly Thing[],
): BuiltInMap {
  const name = COURSE_LIST.find((listed) => listed.id === id)?.name ?? id;
  return paintedMap({ mode: 'swing', id, name, width, height }, (canvas) => {
    paint(canvas);
    return { things };
  });
}

export const place = (kind: string, ...spots: Spot[]): Thing[] => spots.map(([x, y]) => ({ kind, x, y }));

const hoop = (kind: string, [x, y, degrees = 0, radius]: HoopSpot): Thing => ({
  kind,
  x,
  y,
  values: radius === undefined ? { degrees } : { degrees, radius },
});

export const rings = (...spots: HoopSpot[]): Thing[] => spots.map((spot) => hoop('ring', spot));

/** Returns the start, the checkpoints and the finish. */
export function route(...spots: HoopSpot[]): Thing[] {
  return spots.map((spot, i) =>
    hoop(i === 0 ? 'start' : i === spots.length - 1 ? 'finish' : 'checkpoint', spot),
  );
}

/** A floating island has a low dome on top and a lumpy underside to hook. `y` is where the two meet. */
export function island(x: number, y: number, halfWidth: number): TerrainShape {
  return (at) => {
    const across = (at - x) / halfWidth;
    if (Math.abs(across) >= 1) return [];
    const round = Math.sqrt(1 - across * across);
    const keel = (1 - Math.abs(across)) * (1 - across * across);
    const lumps = 0.12 * sin(at * 1.7 + y) * round;
    return [y - 1.1 * round, y + (1.3 + 2 * lumps) * round + (0.5 + lumps / 2) * halfWidth * keel];
  };
}

export const islands = (...spots: (readonly [x: number, y: number, halfWidth: number])[]): TerrainShape =>
  union(...spots.map((spot) => island(...spot)));

/** A stalactite or a sea stack, from a base at `y` to a round tip at `tipY`. */
function spike(x: number, y: number, tipY: number, halfWidth: number): TerrainShape {
  return (at) => {
    const across = (at - x) / halfWidth;
    if (Math.abs(across) >= 1) return [];
    const taper = 1 - across * across;
    const tip = y + (tipY - y) * taper * taper;
    return [Math.min(y, tip), Math.max(y, tip)];
  };
}

export const spikes = (y: number, halfWidth: number, ...tips: Spot[]): TerrainShape =>
  union(...tips.map(([x, tipY]) => spike(x, y, tipY, halfWidth)));

/** It arches out from its root, rightward if `length` is positive. */
export function leaf(root: Vec2, length: number): TerrainShape {
  return (x) => {
    const along = (x - root.x) / length;
    const half = 1.6 * sin(Math.PI * along) + 0.4 * (1 - along);
    const middle = root.y - 4 * along + 5 * along * along;
    return along > 0 && along < 1 ? [middle - half, middle + half] : [];
  };
}

/** An unbroken roof of boughs, whose underside follows the curve. */
export function leaves(roof: Curve): TerrainShape {
  const boughs = (x: number): number => Math.abs(sin((x * Math.PI) / 9));
  return (x) => [roof(x) - 4 - 2 * boughs(x * 0.6), roof(x) - 1 + 1.5 * boughs(x)];
}

export const globes = (...spots: (readonly [x: number, y: number, radius: number])[]): TerrainShape =>
  union(...spots.map(([x, y, radius]) => ellipse(vec(x, y), radius)));
