import { clamp } from './scalar.ts';
import { cross, distance, dot, length, mix, sub, type Vec2 } from './vec2.ts';

export interface Segment {
  readonly from: Vec2;
  readonly to: Vec2;
}

/** Every point within `radius` of a segment. A disc is a capsule whose ends coincide. */
export interface Capsule extends Segment {
  readonly radius: number;
}

export function nearestOnSegment({ from, to }: Segment, point: Vec2): Vec2 {
  const along = sub(to, from);
  const squared = dot(along, along);
  return squared === 0 ? from : mix(from, to, clamp(dot(sub(point, from), along) / squared, 0, 1));
}

export function distanceToSegment(segment: Segment, point: Vec2): number {
  return distance(nearestOnSegment(segment, point), point);
}

/** How far along `path` it crosses `line`, from 0 to 1. Null if it does not. */
export function crossing(path: Segment, line: Segment): number | null {
  const travel = sub(path.to, path.from);
  const across = sub(line.to, line.from);
  const gap = sub(line.from, path.from);
  const area = cross(travel, across);
  if (area === 0) return null;
  const share = cross(gap, across) / area;
  const place = cross(gap, travel) / area;
  return share >= 0 && share <= 1 && place >= 0 && place <= 1 ? share : null;
}

/** How far along `path` it is first inside a disc, from 0 to 1. Null if it never is. */
export function entersDisc({ from, to }: Segment, centre: Vec2, radius: number): number | null {
  const gap = sub(centre, from);
  if (length(gap) <= radius) return 0;
  const travel = sub(to, from);
  const ahead = dot(gap, travel);
  const discriminant = ahead * ahead - dot(travel, travel) * (dot(gap, gap) - radius * radius);
  if (ahead <= 0 || discriminant < 0) return null;
  const share = (ahead - Math.sqrt(discriminant)) / dot(travel, travel);
  return share <= 1 ? share : null;
}
