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

/** Multiplies bytes by a fraction in 1/256, and rounds down. */
export function scaleBytes(values: v128, fraction: v128): v128 {
  const first = i16x8.shr_u(i16x8.extmul_low_i8x16_u(values, fraction), 8);
  return i8x16.narrow_i16x8_u(first, i16x8.shr_u(i16x8.extmul_high_i8x16_u(values, fraction), 8));
}

/** Joins the first eight of some low bytes and of their high bytes into 16-bit lanes. */
export function joinFirst(low: v128, high: v128): v128 {
  return i8x16.shuffle(low, high, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
}

export function joinLast(low: v128, high: v128): v128 {
  return i8x16.shuffle(low, high, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
}

function foldHighBits(values: v128, bits: i32): v128 {
  return v128.xor(values, i32x4.shr_u(values, bits));
}

/**
 * Returns a random byte for each of 16 tiles. They follow from the key and the tiles' place alone, so it does not
 * matter which other tiles draw numbers. Four tiles share a 32-bit hash.
 */
export function randomBytes(key: i32, firstTile: i32): v128 {
  const counters = i32x4.add(i32x4.splat(key + (firstTile >> 2)), i32x4(0, 1, 2, 3));
  const mixed = times(foldHighBits(counters, 16), 0x7feb352d);
  return foldHighBits(times(foldHighBits(mixed, 15), 0x846ca68b), 16);
}
