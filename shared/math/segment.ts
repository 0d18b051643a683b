import { clamp } from './scalar.ts';
import { distance, dot, length, mix, sub, type Vec2 } from './vec2.ts';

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

/** How far along `path` it is first inside a disc, from 0 to 1. Null if it never is. */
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
