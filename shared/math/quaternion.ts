import { cos, sin } from './trig.ts';
import { length3, type Matrix3, type Vec3, vec3 } from './vec3.ts';

/** An orientation in space, when of unit length. */
export interface Quaternion extends Vec3 {
  readonly w: number;
}

export const IDENTITY: Quaternion = { w: 1, x: 0, y: 0, z: 0 };

export function quaternionLength({ w, x, y, z }: Quaternion): number {
  return Math.sqrt(w * w + x * x + y * y + z * z);
}

export function normalizeQuaternion(q: Quaternion): Quaternion {
  const size = quaternionLength(q);
  return size === 0 ? IDENTITY : { w: q.w / size, x: q.x / size, y: q.y / size, z: q.z / size };
}

/** The turn `b`, followed by the turn `a`. */
export function compose(a: Quaternion, b: Quaternion): Quaternion {
  return {
    w: a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z,
    x: a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
    y: a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
    z: a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
  };
}

/** Turns about the direction of `rotation`, by as many radians as it is long. */
export function rotated(q: Quaternion, rotation: Vec3): Quaternion {
  const angle = length3(rotation);
  if (angle === 0) return q;
  const fraction = sin(angle / 2) / angle;
  const turn = {
    w: cos(angle / 2),
    x: rotation.x * fraction,
    y: rotation.y * fraction,
    z: rotation.z * fraction,
  };
  return normalizeQuaternion(compose(turn, q));
}

export function rotationMatrix({ w, x, y, z }: Quaternion): Matrix3 {
  return [
    vec3(1 - 2 * (y * y + z * z), 2 * (x * y + w * z), 2 * (x * z - w * y)),
    vec3(2 * (x * y - w * z), 1 - 2 * (x * x + z * z), 2 * (y * z + w * x)),
    vec3(2 * (x * z + w * y), 2 * (y * z - w * x), 1 - 2 * (x * x + y * y)),
  ];
}
