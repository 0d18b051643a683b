// The form of a room's code. The server makes codes, and the home page checks those that are typed.

/** 32 characters, with none that are easily taken for each other. */
export const CODE_ALPHABET = '23456789ABCDEFGHJKLMNPQRSTUVWXYZ';
export const CODE_LENGTH = 10;

/** An empty room sleeps, and its code wakes it for this long. */
export const SLEEP_MS = 7 * 24 * 3600_000;

/** A saved world, and with it its room's link, is kept for at least this long after it was last played. */
export const WORLD_KEPT_DAYS = 30;
