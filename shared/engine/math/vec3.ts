import { cos, sin } from './scalar.ts';

/** x and y are as on screen, and z grows away from the viewer. */
export interface Vec3 {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

/** Its columns: where the x, y and z axes go. */
export type Matrix3 = readonly [Vec3, Vec3, Vec3];

export const ZERO3: Vec3 = { x: 0, y: 0, z: 0 };

export const vec3 = (x: number, y: number, z: number): Vec3 => ({ x, y, z });
export const add3 = (a: Vec3, b: Vec3): Vec3 => vec3(a.x + b.x, a.y + b.y, a.z + b.z);
export const sub3 = (a: Vec3, b: Vec3): Vec3 => vec3(a.x - b.x, a.y - b.y, a.z - b.z);
export const scale3 = (a: Vec3, factor: number): Vec3 => vec3(a.x * factor, a.y * factor, a.z * factor);
/** a + b × factor. */
export const addScaled3 = (a: Vec3, b: Vec3, factor: number): Vec3 =>
  vec3(a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor);
export const dot3 = (a: Vec3, b: Vec3): number => a.x * b.x + a.y * b.y + a.z * b.z;
export const cross3 = (a: Vec3, b: Vec3): Vec3 =>
  vec3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
export const length3 = (a: Vec3): number => Math.sqrt(dot3(a, a));

/** Zero stays zero, so that no law ever divides by it. */
export function normalize3(a: Vec3): Vec3 {
  const size = length3(a);
  return size === 0 ? ZERO3 : scale3(a, 1 / size);
}

export function clampLength3(a: Vec3, maxLength: number): Vec3 {
  const size = length3(a);
  return size > maxLength ? scale3(a, maxLength / size) : a;
}

export function transform([x, y, z]: Matrix3, a: Vec3): Vec3 {
  return addScaled3(addScaled3(scale3(x, a.x), y, a.y), z, a.z);
}

/** Multiplies by the transpose, which undoes a rotation. */
export function transformBack([x, y, z]: Matrix3, a: Vec3): Vec3 {
  return vec3(dot3(x, a), dot3(y, a), dot3(z, a));
}

/** An orientation in space, when of unit length. */
export interface Quaternion extends Vec3 {
  readonly w: number;
}

export const IDENTITY: Quaternion = { w: 1, x: 0, y: 0, z: 0 };

export function quaternionLength({ w, x, y, z }: Quaternion): number {
  return Math.sqrt(w * w + x * x + y * y + z * z);
}

function normalizeQuaternion(q: Quaternion): Quaternion {
  const size = quaternionLength(q);
  return size === 0 ? IDENTITY : { w: q.w / size, x: q.x / size, y: q.y / size, z: q.z / size };
}

/** The turn `b`, followed by the turn `a`. */
function compose(a: Quaternion, b: Quaternion): Quaternion {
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
