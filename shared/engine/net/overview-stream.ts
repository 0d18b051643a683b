// Sends a viewer the planes of the overview that have changed, as far as its download allows.
import { clamp } from '../math/scalar.ts';
import { type Overview, PATCH_DOTS } from '../world/overview.ts';
import { TICKS_PER_SECOND } from '../world/units.ts';
import { Malformed } from './codec/bytes.ts';
import type { PlaneUpdate } from './protocol.ts';

/** The overview gets what the rest of each diff leaves of this. */
const BYTES_PER_SECOND = 16_000;
/** Unused bytes are saved up for a few diffs only, so that no second exceeds the rate by much. */
const MAX_SAVED_BYTES = 1200;
const FRAMING_BYTES_PER_PLANE = 6;
const PACKED_BYTES = PATCH_DOTS / 2;
const MAX_RUN = 16;

/** What one viewer has been sent. */
export interface OverviewStream {
  readonly versions: Int32Array;
  nextPlane: number;
  spareBytes: number;
  clock: number;
}

export function createOverviewStream({ versions }: Overview, clock: number): OverviewStream {
  return { versions: new Int32Array(versions.length), nextPlane: 0, spareBytes: 0, clock };
}

const firstDotOf = (plane: number): number => (plane >> 1) * PATCH_DOTS;
const shiftOf = (plane: number): number => 4 * (plane & 1);

/** A byte holds a run's length and its value. Where that would save nothing, it holds two values instead. */
function encodePlane({ dots }: Overview, plane: number): Uint8Array {
  const [first, shift] = [firstDotOf(plane), shiftOf(plane)];
  const valueAt = (dot: number): number => (dots[first + dot] >> shift) & 15;
  const bytes = new Uint8Array(PACKED_BYTES);
  for (let from = 0, to = 0, length = 0; length < PACKED_BYTES; from = to) {
    if (from === PATCH_DOTS) return bytes.subarray(0, length);
    while (to < Math.min(PATCH_DOTS, from + MAX_RUN) && valueAt(to) === valueAt(from)) to++;
    bytes[length++] = ((to - from - 1) << 4) | valueAt(from);
  }
  for (let at = 0; at < PACKED_BYTES; at++) bytes[at] = valueAt(2 * at) | (valueAt(2 * at + 1) << 4);
  return bytes;
}

/** Planes take turns, so that one which keeps changing holds up no other. `otherBytes` is the rest of the diff. */
export function takePlanes(
  stream: OverviewStream,
  overview: Overview,
  clock: number,
  otherBytes: number,
): PlaneUpdate[] {
  const earned = ((clock - stream.clock) * BYTES_PER_SECOND) / TICKS_PER_SECOND;
  stream.spareBytes = clamp(stream.spareBytes + earned - otherBytes, -BYTES_PER_SECOND, MAX_SAVED_BYTES);
  stream.clock = clock;
  const { versions } = overview;
  const updates: PlaneUpdate[] = [];
  for (let left = versions.length; left > 0 && stream.spareBytes > 0; left--) {
    const plane = stream.nextPlane;
    stream.nextPlane = (plane + 1) % versions.length;
    if (stream.versions[plane] === versions[plane]) continue;
    const bytes = encodePlane(overview, plane);
    stream.versions[plane] = versions[plane];
    stream.spareBytes -= bytes.length + FRAMING_BYTES_PER_PLANE;
    updates.push([plane, bytes]);
  }
  return updates;
}

function decodePlane(bytes: Uint8Array): number[] {
  if (bytes.length > PACKED_BYTES) return [];
  return [...bytes].flatMap((byte) =>
    bytes.length === PACKED_BYTES ? [byte & 15, byte >> 4] : Array((byte >> 4) + 1).fill(byte & 15),
  );
}

export function applyPlanes({ dots, versions }: Overview, updates: readonly PlaneUpdate[]): void {
  for (const [plane, bytes] of updates) {
    if (plane >= versions.length) throw new Malformed('A plane lies outside the overview.');
    const values = decodePlane(bytes);
    if (values.length !== PATCH_DOTS) throw new Malformed('A plane of the overview has the wrong size.');
    const [first, shift] = [firstDotOf(plane), shiftOf(plane)];
    for (const [dot, value] of values.entries())
      dots[first + dot] = (dots[first + dot] & ~(15 << shift)) | (value << shift);
    versions[plane]++;
  }
}
