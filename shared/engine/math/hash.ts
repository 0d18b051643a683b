/** Folds one 32-bit value into a hash. A flipped bit in either flips about half of the result. */
export function hashStep(hash: number, value: number): number {
  let bits = (Math.imul(hash, 0x9e3779b1) + value + 0x7f4a7c15) | 0;
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return bits ^ (bits >>> 16);
}

export function hashValues(hash: number, values: ArrayLike<number>): number {
  let result = hashStep(hash, values.length);
  for (let i = 0; i < values.length; i++) result = hashStep(result, values[i]);
  return result;
}

export function hashText(text: string, hash = 0): number {
  let result = hashStep(hash, text.length);
  for (let i = 0; i < text.length; i++) result = hashStep(result, text.charCodeAt(i));
  return result;
}

export function hashToHex(hash: number): string {
  return (hash >>> 0).toString(16).padStart(8, '0');
}
