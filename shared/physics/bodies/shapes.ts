import type { Capsule, Vec2 } from '../../engine/math/vec2.ts';
import * as v2 from '../../engine/math/vec2.ts';
import { TILE_PIXELS } from '../../engine/world/units.ts';

/** Saves store the numbers, so a number is never reused. */
export const Shape = {
  Ball: 0,
  Boulder: 1,
  Log: 2,
  Star: 3,
  Horseshoe: 4,
  /** It is seen edge on: only its top and bottom lie in the plane, and things pass between them. */
  Hoop: 5,
  Cloud: 6,
  Sails: 7,
  Bumper: 8,
} as const;

export type Shape = (typeof Shape)[keyof typeof Shape];

/** No part is thinner, so that nothing crosses one within a substep. */
const MIN_PART_RADIUS_TILES = 0.35;

interface BodyMaterial {
  readonly massKg: number;
  /** The fraction of its speed that it keeps in a head-on hit. */
  readonly restitution: number;
  /** Coulomb's coefficient of friction. */
  readonly friction: number;
}

export interface Probe {
  readonly centre: Vec2;
  readonly radius: number;
}

/** Lengths are in tiles, measured from the centre of mass. */
export interface Geometry extends BodyMaterial {
  /** Bodies are drawn as these capsules and collide with them, because their normals are smooth. */
  readonly parts: readonly Capsule[];
  /** Overlapping discs that fill the parts. They are what is tested against the ground and other bodies. */
  readonly probes: readonly Probe[];
  /** No pixel lies further out. */
  readonly boundingRadius: number;
  /** No part's axis lies further out. It is 0 for a disc, whose outline does not move when it turns. */
  readonly turnRadius: number;
  /** The moment of inertia of one kilogram, in tiles². */
  readonly inertiaPerKg: number;
  /** The parts as a square of pixels, 1 where solid, with the centre of mass in the middle. */
  readonly pixels: Uint8Array;
  readonly side: number;
}

function rasterize(parts: readonly Capsule[]): { solid: Vec2[]; pixels: Uint8Array; side: number } {
  const side = 2 * Math.ceil(boundingRadiusOf(parts) * TILE_PIXELS);
  const pixels = new Uint8Array(side * side);
  const solid: Vec2[] = [];
  for (let i = 0; i < pixels.length; i++) {
    const pixel = v2.vec((i % side) + 0.5 - side / 2, Math.floor(i / side) + 0.5 - side / 2);
    const centre = v2.scale(pixel, 1 / TILE_PIXELS);
    if (!parts.some((part) => v2.distanceToSegment(part, centre) <= part.radius)) continue;
    pixels[i] = 1;
    solid.push(centre);
  }
  return { solid, pixels, side };
}

function boundingRadiusOf(parts: readonly Capsule[]): number {
  return Math.max(...parts.map(({ from, to, radius }) => Math.max(v2.length(from), v2.length(to)) + radius));
}

function probesOf({ from, to, radius }: Capsule): Probe[] {
  const gaps = Math.ceil(v2.distance(from, to) / radius);
  return Array.from({ length: gaps + 1 }, (_, i) => ({ centre: v2.mix(from, to, i / (gaps || 1)), radius }));
}

/** Finds the centre of mass and the inertia from the pixels, each of which weighs the same. */
function geometry(material: BodyMaterial, drawn: readonly Capsule[]): Geometry {
  const first = rasterize(drawn).solid;
  const centre = v2.scale(first.reduce(v2.add), 1 / first.length);
  const parts = drawn.map(({ from, to, radius }) => bar(v2.sub(from, centre), v2.sub(to, centre), radius));
  const { solid, pixels, side } = rasterize(parts);
  return {
    ...material,
    parts,
    probes: parts.flatMap(probesOf),
    boundingRadius: boundingRadiusOf(parts) + 1 / TILE_PIXELS,
    turnRadius: boundingRadiusOf(parts.map((part) => ({ ...part, radius: 0 }))),
    inertiaPerKg: solid.reduce((sum, point) => sum + v2.dot(point, point), 0) / solid.length,
    pixels,
    side,
  };
}

const bar = (from: Vec2, to: Vec2, radius: number): Capsule => ({ from, to, radius });
const disc = (centre: Vec2, radius: number): Capsule => bar(centre, centre, radius);
const onCircle = (turns: number, radius: number): Vec2 => v2.scale(v2.fromAngle(turns * 2 * Math.PI), radius);
const times = (count: number, part: (i: number) => Capsule): Capsule[] =>
  Array.from({ length: count }, (_, i) => part(i));

const GEOMETRIES: Readonly<Record<number, Geometry>> = {
  [Shape.Ball]: geometry({ massKg: 1, restitution: 0.4, friction: 0.08 }, [disc(v2.ZERO, 0.625)]),
  [Shape.Boulder]: geometry({ massKg: 8, restitution: 0.3, friction: 0.6 }, [
    bar(v2.vec(-0.3, 0.1), v2.vec(0.35, 0.15), 0.95),
    disc(v2.vec(-0.1, -0.35), 0.85),
  ]),
  [Shape.Log]: geometry({ massKg: 2, restitution: 0.4, friction: 0.5 }, [
    bar(v2.vec(-1.6, 0), v2.vec(1.6, 0), 0.45),
  ]),
  [Shape.Star]: geometry({ massKg: 1, restitution: 0.6, friction: 0.3 }, [
    ...times(5, (i) => bar(v2.ZERO, onCircle(i / 5 - 0.25, 0.85), MIN_PART_RADIUS_TILES)),
    disc(v2.ZERO, 0.7),
  ]),
  [Shape.Horseshoe]: geometry(
    { massKg: 3, restitution: 0.5, friction: 0.3 },
    times(6, (i) => bar(onCircle((i - 1) / 8, 1.15), onCircle(i / 8, 1.15), MIN_PART_RADIUS_TILES)),
  ),
  [Shape.Hoop]: geometry({ massKg: 1.5, restitution: 0.5, friction: 0.3 }, [
    disc(v2.vec(0, -1.4), 0.4),
    disc(v2.vec(0, 1.4), 0.4),
  ]),
  [Shape.Cloud]: geometry({ massKg: 12, restitution: 0.2, friction: 0.4 }, [
    bar(v2.vec(-1.5, 0.3), v2.vec(1.5, 0.3), 0.6),
    disc(v2.vec(-0.55, -0.25), 0.9),
    disc(v2.vec(0.7, -0.1), 0.7),
  ]),
  [Shape.Sails]: geometry(
    { massKg: 40, restitution: 0.4, friction: 0.3 },
    times(2, (i) => bar(onCircle(i / 4, 4), onCircle(i / 4 + 0.5, 4), 0.4)),
  ),
  [Shape.Bumper]: geometry({ massKg: 6, restitution: 1, friction: 0 }, [disc(v2.ZERO, 1.5)]),
};

export const geometryOf = ({ shape }: { readonly shape: number }): Geometry => GEOMETRIES[shape];

/** The coordinates are in pixels from the centre of mass. */
export function hasPixel({ pixels, side }: Geometry, pixelX: number, pixelY: number): boolean {
  const x = pixelX + side / 2;
  const y = pixelY + side / 2;
  return x >= 0 && y >= 0 && x < side && y < side && pixels[y * side + x] === 1;
}
