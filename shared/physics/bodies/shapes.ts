import {
  add,
  type Capsule,
  distance,
  distanceToSegment,
  dot,
  fromAngle,
  length,
  mix,
  scale,
  sub,
  type Vec2,
  vec,
  ZERO,
} from '../../engine/math/vec2.ts';
import { TILE_PIXELS } from '../../engine/world/units.ts';

/** Saves store the numbers, so a number is never reused. */
export const Shape = {
  Ball: 0,
  Boulder: 1,
  Log: 2,
  Star: 3,
  Horseshoe: 4,
  /** Seen edge on: only its top and bottom lie in the plane, and things pass between them. */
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
  /** The share of its speed that it keeps in a head-on hit. */
  readonly restitution: number;
  /** Coulomb's coefficient of friction. */
  readonly friction: number;
}

export interface Probe {
  readonly centre: Vec2;
  readonly radius: number;
}

/** In tiles, about the centre of mass. */
export interface Geometry extends BodyMaterial {
  /** Bodies touch and are drawn by these, whose normals are smooth. */
  readonly parts: readonly Capsule[];
  /** Overlapping discs that fill the parts, with which it feels for what it touches. */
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
    const centre = scale(
      vec((i % side) + 0.5 - side / 2, Math.floor(i / side) + 0.5 - side / 2),
      1 / TILE_PIXELS,
    );
    if (!parts.some((part) => distanceToSegment(part, centre) <= part.radius)) continue;
    pixels[i] = 1;
    solid.push(centre);
  }
  return { solid, pixels, side };
}

function boundingRadiusOf(parts: readonly Capsule[]): number {
  return Math.max(...parts.map(({ from, to, radius }) => Math.max(length(from), length(to)) + radius));
}

function probesOf({ from, to, radius }: Capsule): Probe[] {
  const gaps = Math.ceil(distance(from, to) / radius);
  return Array.from({ length: gaps + 1 }, (_, i) => ({ centre: mix(from, to, i / (gaps || 1)), radius }));
}

/** Every pixel weighs the same, which gives the centre of mass and the inertia. */
function geometry(material: BodyMaterial, drawn: readonly Capsule[]): Geometry {
  const first = rasterize(drawn).solid;
  const centre = scale(first.reduce(add), 1 / first.length);
  const parts = drawn.map(({ from, to, radius }) => ({
    from: sub(from, centre),
    to: sub(to, centre),
    radius,
  }));
  const { solid, pixels, side } = rasterize(parts);
  return {
    ...material,
    parts,
    probes: parts.flatMap(probesOf),
    boundingRadius: boundingRadiusOf(parts) + 1 / TILE_PIXELS,
    turnRadius: boundingRadiusOf(parts.map((part) => ({ ...part, radius: 0 }))),
    inertiaPerKg: solid.reduce((sum, point) => sum + dot(point, point), 0) / solid.length,
    pixels,
    side,
  };
}

const bar = (from: Vec2, to: Vec2, radius: number): Capsule => ({ from, to, radius });
const disc = (centre: Vec2, radius: number): Capsule => bar(centre, centre, radius);
const onCircle = (turns: number, radius: number): Vec2 => scale(fromAngle(turns * 2 * Math.PI), radius);
const times = (count: number, part: (i: number) => Capsule): Capsule[] =>
  Array.from({ length: count }, (_, i) => part(i));

const GEOMETRIES: Readonly<Record<number, Geometry>> = {
  [Shape.Ball]: geometry({ massKg: 1, restitution: 0.4, friction: 0.08 }, [disc(ZERO, 0.625)]),
  [Shape.Boulder]: geometry({ massKg: 8, restitution: 0.3, friction: 0.6 }, [
    bar(vec(-0.3, 0.1), vec(0.35, 0.15), 0.95),
    disc(vec(-0.1, -0.35), 0.85),
  ]),
  [Shape.Log]: geometry({ massKg: 2, restitution: 0.4, friction: 0.5 }, [
    bar(vec(-1.6, 0), vec(1.6, 0), 0.45),
  ]),
  [Shape.Star]: geometry({ massKg: 1, restitution: 0.6, friction: 0.3 }, [
    ...times(5, (i) => bar(ZERO, onCircle(i / 5 - 0.25, 0.85), MIN_PART_RADIUS_TILES)),
    disc(ZERO, 0.7),
  ]),
  [Shape.Horseshoe]: geometry(
    { massKg: 3, restitution: 0.5, friction: 0.3 },
    times(6, (i) => bar(onCircle((i - 1) / 8, 1.15), onCircle(i / 8, 1.15), MIN_PART_RADIUS_TILES)),
  ),
  [Shape.Hoop]: geometry({ massKg: 1.5, restitution: 0.5, friction: 0.3 }, [
    disc(vec(0, -1.4), 0.4),
    disc(vec(0, 1.4), 0.4),
  ]),
  [Shape.Cloud]: geometry({ massKg: 12, restitution: 0.2, friction: 0.4 }, [
    bar(vec(-1.5, 0.3), vec(1.5, 0.3), 0.6),
    disc(vec(-0.55, -0.25), 0.9),
    disc(vec(0.7, -0.1), 0.7),
  ]),
  [Shape.Sails]: geometry(
    { massKg: 40, restitution: 0.4, friction: 0.3 },
    times(2, (i) => bar(onCircle(i / 4, 4), onCircle(i / 4 + 0.5, 4), 0.4)),
  ),
  [Shape.Bumper]: geometry({ massKg: 6, restitution: 1, friction: 0 }, [disc(ZERO, 1.5)]),
};

export function geometryOf({ shape }: { readonly shape: number }): Geometry {
  return GEOMETRIES[shape];
}

/** In pixels from the centre of mass. */
export function hasPixel({ pixels, side }: Geometry, pixelX: number, pixelY: number): boolean {
  const x = pixelX + side / 2;
  const y = pixelY + side / 2;
  return x >= 0 && y >= 0 && x < side && y < side && pixels[y * side + x] === 1;
}
