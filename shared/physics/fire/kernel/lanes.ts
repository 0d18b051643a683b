// Small operations on vectors. A mask has all the bits of a lane set, or none.

export function splat8(value: i32): v128 {
  return i8x16.splat(value as i8);
}

export function splat16(value: i32): v128 {
  return i16x8.splat(value as i16);
}

/** Takes each lane from `ifSet` where the mask is set, and from `ifClear` elsewhere. */
export function choose(mask: v128, ifSet: v128, ifClear: v128): v128 {
  return v128.bitselect(ifSet, ifClear, mask);
}

/** Multiplies 16-bit lanes by a fraction in 1/32768, and rounds to the nearest. */
export function scale(values: v128, fraction: v128): v128 {
  return i16x8.q15mulr_sat_s(values, fraction);
}

export function times(values: v128, factor: i32): v128 {
  return i32x4.mul(values, i32x4.splat(factor));
}

/** Divides 32-bit lanes by a power of two, and rounds toward zero. */
export function shiftTowardZero(values: v128, bits: i32): v128 {
  const bias = i32x4.shr_u(i32x4.shr_s(values, 31), 32 - bits);
  return i32x4.shr_s(i32x4.add(values, bias), bits);
}

function foldHighBits(values: v128, bits: i32): v128 {
  return v128.xor(values, i32x4.shr_u(values, bits));
}

/**
 * Returns 16 random bits for each of eight tiles. They follow from the key and the tiles' place alone, so it does not
 * matter which other tiles draw numbers. Two tiles share a 32-bit hash.
 */
export function randomBits(key: i32, firstTile: i32): v128 {
  const counters = i32x4.add(i32x4.splat(key + (firstTile >> 1)), i32x4(0, 1, 2, 3));
  const mixed = times(foldHighBits(counters, 16), 0x7feb352d);
  return foldHighBits(times(foldHighBits(mixed, 15), 0x846ca68b), 16);
}
