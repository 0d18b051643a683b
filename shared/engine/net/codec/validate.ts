import * as v from 'valibot';
import type { Outfit } from '../../mode/outfit.ts';
import { Malformed } from './bytes.ts';

export const integer = (min: number, max: number): v.GenericSchema<number> =>
  v.pipe(v.number(), v.integer(), v.minValue(min), v.maxValue(max));

export const INT32 = integer(-0x80000000, 0x7fffffff);

export const text = (maxLength: number): v.GenericSchema<string> =>
  v.pipe(v.string(), v.maxLength(maxLength));

export const list = <T>(
  item: v.GenericSchema<unknown, T>,
  maxLength: number,
): v.GenericSchema<unknown, T[]> => v.pipe(v.array(item), v.maxLength(maxLength));

export const BYTES: v.GenericSchema<Uint8Array> = v.instance(Uint8Array);

/** Returns the value in the schema's shape, or throws Malformed with the place and the cause. */
export function validate<T>(schema: v.GenericSchema<unknown, T>, value: unknown, what: string): T {
  const result = v.safeParse(schema, value, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  const path = v.getDotPath(issue);
  const cause = issue.input === undefined ? 'it is missing' : issue.message.slice(0, 160);
  throw new Malformed(`${what} is not valid${path ? ` at "${path.slice(0, 60)}"` : ''}: ${cause}.`);
}

/** A server passes on words that it does not know, so that a later release can add hats and colours. */
const OUTFIT_WORD = v.pipe(v.string(), v.regex(/^[a-z]{1,16}$/, 'it must be 1 to 16 small letters'));

export const OUTFIT: v.GenericSchema<unknown, Outfit> = v.object({ hat: OUTFIT_WORD, colour: OUTFIT_WORD });
