// Room codes, tokens and ids that cannot be guessed, and the hashes under which secrets are stored.
import { createHash } from 'node:crypto';

type RandomSource = { randomWord(): number };

/** 32 characters, with none that are easily taken for each other. */
const ALPHABET = '23456789ABCDEFGHJKLMNPQRSTUVWXYZ';
const CODE_LENGTH = 10;

function randomText({ randomWord }: RandomSource, length: number): string {
  return Array.from({ length }, () => ALPHABET[randomWord() & 31]).join('');
}

/** 50 bits: short enough to read aloud, and out of reach of guessing at the rate that is allowed. */
export const newRoomCode = (source: RandomSource): string => randomText(source, CODE_LENGTH);
export const newToken = (source: RandomSource): string => randomText(source, 26);

export const isRoomCode = (text: string): boolean =>
  text.length === CODE_LENGTH && [...text].every((char) => ALPHABET.includes(char));

/** Secrets are random and long, so a plain hash is enough. Only hashes are kept, compared and stored. */
export function hashSecret(secret: string): string {
  return createHash('sha256').update(secret).digest('base64url');
}

/** Names a room in the log, across restarts. Nothing leads from it to the room's code. */
export const labelOf = (room: { hostTokenHash: string }): string => room.hostTokenHash.slice(0, 8);
