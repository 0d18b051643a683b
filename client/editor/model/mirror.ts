// Mirroring, for fair arenas: an edit is made once for each flip.
import type { Size, Thing } from '../../../shared/engine/maps/map.ts';
import { type Vec2, vec } from '../../../shared/engine/math/vec2.ts';
import type { EditorSpec } from '../../../shared/engine/mode/editor.ts';

export interface Flip {
  readonly x: boolean;
  readonly y: boolean;
}

const [SAME, ACROSS, DOWN, BOTH] = [0, 1, 2, 3].map((bits): Flip => ({ x: bits % 2 === 1, y: bits > 1 }));

/** The edit itself comes last, so that it wins where it overlaps a reflection. */
export const FLIPS = {
  off: [SAME],
  sideways: [ACROSS, SAME],
  upright: [DOWN, SAME],
  both: [BOTH, DOWN, ACROSS, SAME],
} as const;

export type Mirror = keyof typeof FLIPS;

export function flipPoint({ width, height }: Size, { x, y }: Vec2, flip: Flip): Vec2 {
  return vec(flip.x ? width - x : x, flip.y ? height - y : y);
}

export function flipCell({ width, height }: Size, cell: Vec2, flip: Flip): Vec2 {
  return flipPoint({ width: width - 1, height: height - 1 }, cell, flip);
}

/** The name is a tile's character or a thing's kind. */
export function flipName({ opposites = [] }: EditorSpec, name: string, flip: Flip): string {
  const pair = flip.x ? opposites.find((names) => names.includes(name)) : undefined;
  return pair?.find((other) => other !== name) ?? name;
}

function flipDegrees(degrees: number, flip: Flip): number {
  const flipped = (flip.x ? 180 - degrees : degrees) * (flip.y ? -1 : 1);
  return flipped - 360 * Math.round(flipped / 360);
}

export function flipThing(spec: EditorSpec, size: Size, thing: Thing, flip: Flip): Thing {
  if (!flip.x && !flip.y) return thing;
  const values = { ...thing.values };
  for (const { key, usual, sense } of spec.things?.[thing.kind]?.values ?? []) {
    const value = values[key] ?? usual;
    if (sense === 'angle') values[key] = flipDegrees(value, flip);
    if (sense === 'spin' && flip.x !== flip.y) values[key] = 0 - value;
  }
  const placed = { kind: flipName(spec, thing.kind, flip), ...flipPoint(size, thing, flip) };
  return Object.keys(values).length > 0 ? { ...placed, values } : placed;
}
