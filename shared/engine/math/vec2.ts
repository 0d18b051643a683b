import { atan2, clamp, cos, sin } from './scalar.ts';

/** x grows rightward and y downward, so a positive angle turns clockwise on screen. */
export interface Vec2 {
  readonly x: number;
  readonly y: number;
}

/** A vector that its one owner changes in place, which allocates nothing. */
export interface MutableVec2 {
  x: number;
  y: number;
}

export interface Rect extends Vec2 {
  readonly width: number;
  readonly height: number;
}

export const ZERO: Vec2 = { x: 0, y: 0 };

export const vec = (x: number, y: number): Vec2 => ({ x, y });
export const add = (a: Vec2, b: Vec2): Vec2 => vec(a.x + b.x, a.y + b.y);
export const sub = (a: Vec2, b: Vec2): Vec2 => vec(a.x - b.x, a.y - b.y);
export const scale = (a: Vec2, factor: number): Vec2 => vec(a.x * factor, a.y * factor);
/** a + b × factor. */
export const addScaled = (a: Vec2, b: Vec2, factor: number): Vec2 =>
  vec(a.x + b.x * factor, a.y + b.y * factor);
export const mix = (a: Vec2, b: Vec2, fraction: number): Vec2 =>
  vec(a.x + (b.x - a.x) * fraction, a.y + (b.y - a.y) * fraction);
export const dot = (a: Vec2, b: Vec2): number => a.x * b.x + a.y * b.y;
export const cross = (a: Vec2, b: Vec2): number => a.x * b.y - a.y * b.x;
/** A quarter turn in the positive direction. */
export const perpendicular = (a: Vec2): Vec2 => vec(-a.y, a.x);
/** The length of a vector that is given as two numbers. */
export const hypot = (x: number, y: number): number => Math.sqrt(x * x + y * y);
export const length = (a: Vec2): number => hypot(a.x, a.y);
export const distance = (a: Vec2, b: Vec2): number => hypot(a.x - b.x, a.y - b.y);
export const equals = (a: Vec2, b: Vec2): boolean => a.x === b.x && a.y === b.y;
export const fromAngle = (radians: number): Vec2 => vec(cos(radians), sin(radians));
export const angleOf = (a: Vec2): number => atan2(a.y, a.x);

/** As `addScaled`, but in place. */
export function moveBy(a: MutableVec2, b: Vec2, factor: number): void {
  a.x += b.x * factor;
  a.y += b.y * factor;
}

/** Zero stays zero, so that no law ever divides by it. */
export function normalize(a: Vec2): Vec2 {
  const size = length(a);
  return size === 0 ? ZERO : scale(a, 1 / size);
}

/** Returns the factor that shortens a vector to `maxLength`, or 1 if it is no longer than that. */
export function clampFactor(x: number, y: number, maxLength: number): number {
  const size = hypot(x, y);
  return size > maxLength ? maxLength / size : 1;
}

export function clampLength(a: Vec2, maxLength: number): Vec2 {
  return scale(a, clampFactor(a.x, a.y, maxLength));
}

export function rotate(a: Vec2, radians: number): Vec2 {
  const turn = fromAngle(radians);
  return vec(a.x * turn.x - a.y * turn.y, a.x * turn.y + a.y * turn.x);
}

export function contains(rect: Rect, point: Vec2): boolean {
  return (
    point.x >= rect.x && point.x < rect.x + rect.width && point.y >= rect.y && point.y < rect.y + rect.height
  );
}

/** The number of moves between two cells, when a diagonal move counts as one. */
export function cellsApart(a: Vec2, b: Vec2): number {
  return Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y));
}

export interface LineSegment {
  readonly from: Vec2;
  readonly to: Vec2;
}

/** Every point within `radius` of a segment. A disc is a capsule whose ends coincide. */
export interface Capsule extends LineSegment {
  readonly radius: number;
}

export function nearestOnSegment({ from, to }: LineSegment, point: Vec2): Vec2 {
  const along = sub(to, from);
  const squared = dot(along, along);
  return squared === 0 ? from : mix(from, to, clamp(dot(sub(point, from), along) / squared, 0, 1));
}

export function distanceToSegment(segment: LineSegment, point: Vec2): number {
  return distance(nearestOnSegment(segment, point), point);
}

/** Returns the fraction of a segment at which it first lies inside a disc, or null if it never does. */
export function entersDisc({ from, to }: LineSegment, centre: Vec2, radius: number): number | null {
  const gap = sub(centre, from);
  if (length(gap) <= radius) return 0;
  const travel = sub(to, from);
  const ahead = dot(gap, travel);
  const discriminant = ahead * ahead - dot(travel, travel) * (dot(gap, gap) - radius * radius);
  if (ahead <= 0 || discriminant < 0) return null;
  const fraction = (ahead - Math.sqrt(discriminant)) / dot(travel, travel);
  return fraction <= 1 ? fraction : null;
}

/** A cheap first test: whether a point lies in a segment's bounding box, widened by `margin`. */
export function isAroundSegment({ from, to }: LineSegment, x: number, y: number, margin: number): boolean {
  return (
    x >= Math.min(from.x, to.x) - margin &&
    x <= Math.max(from.x, to.x) + margin &&
    y >= Math.min(from.y, to.y) - margin &&
    y <= Math.max(from.y, to.y) + margin
  );
}

export function inflate({ x, y, width, height }: Rect, margin: number): Rect {
  return { x: x - margin, y: y - margin, width: width + 2 * margin, height: height + 2 * margin };
}
