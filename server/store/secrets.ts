// Room codes, tokens and ids that cannot be guessed, and the hashes under which secrets are stored.

import { createHash } from 'node:crypto';
import { CODE_ALPHABET, CODE_LENGTH } from '../../shared/engine/net/room-code.ts';

type RandomSource = { randomWord(): number };

function randomText({ randomWord }: RandomSource, length: number): string {
  return Array.from({ length }, () => CODE_ALPHABET[randomWord() & 31]).join('');
}

/** 50 bits: short enough to read aloud, and out of reach of guessing at the rate that is allowed. */
export const newRoomCode = (source: RandomSource): string => randomText(source, CODE_LENGTH);
export const newToken = (source: RandomSource): string => randomText(source, 26);

export const isRoomCode = (text: string): boolean =>
  text.length === CODE_LENGTH && [...text].every((char) => CODE_ALPHABET.includes(char));

/** Secrets are random and long, so a plain hash is enough. Only hashes are kept, compared and stored. */
export function hashSecret(secret: string): string {
  return createHash('sha256').update(secret).digest('base64url');
}

/** Names a room in the log, across restarts. Nothing leads from it to the room's code. */
export const labelOf = (room: { hostTokenHash: string }): string => room.hostTokenHash.slice(0, 8);
