// What holds for a map of any mode. A mode's `checkMap` may allow less.

/** A generated map is only a size. One that lists its tiles or terrain is held to the smaller limits. */
export const MAX_SIDE_TILES = 4096;
export const MAX_DRAWN_SIDE_TILES = 1024;
/** It may have any shape with the area of this square. */
export const MAX_SQUARE_TILES = 256;
export const MAX_THINGS = 2000;
/** Of a map's settings, and of one thing's values. */
export const MAX_ENTRIES = 16;
/** Of a name, an author or a setting, in characters. */
export const MAX_TEXT_LENGTH = 60;
export const MAX_VALUE = 1_000_000;
export const MAX_LEVELS = 500;
export const MIB = 1024 * 1024;
export const MAX_PICTURE_BYTES = 16 * MIB;
/** Holds the largest picture and the most ragged terrain, as text. */
export const MAX_FILE_BYTES = 32 * MIB;
