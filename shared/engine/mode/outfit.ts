// The hat and colour that a player has chosen. They go with a name, and are never part of a world.
import * as v from 'valibot';

/** A server passes on words that it does not know, so that a later release can add hats and colours. */
const WORD = v.pipe(v.string(), v.regex(/^[a-z]{1,16}$/, 'it must be 1 to 16 small letters'));

export interface Outfit {
  readonly hat: string;
  readonly colour: string;
}

export const OUTFIT: v.GenericSchema<unknown, Outfit> = v.object({ hat: WORD, colour: WORD });
