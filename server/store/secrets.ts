import { createHash } from 'node:crypto';
import type { RoomServices } from '../rooms/registry.ts';
import type { Room } from '../rooms/room.ts';

/** 32 characters, with none that are easily taken for each other. */
const ALPHABET = '23456789ABCDEFGHJKLMNPQRSTUVWXYZ';
const CODE_LENGTH = 10;

function randomText({ randomWord }: RoomServices, length: number): string {
  return Array.from({ length }, () => ALPHABET[randomWord() & 31]).join('');
}

/** 50 bits: short enough to read aloud, and out of reach of guessing at the rate that is allowed. */
export const newRoomCode = (services: RoomServices): string => randomText(services, CODE_LENGTH);
export const newToken = (services: RoomServices): string => randomText(services, 26);

export const isRoomCode = (text: string): boolean =>
  text.length === CODE_LENGTH && [...text].every((char) => ALPHABET.includes(char));

/** Secrets are random and long, so a plain hash is enough. Only hashes are kept, compared and stored. */
export function hashSecret(secret: string): string {
  return createHash('sha256').update(secret).digest('base64url');
}

/** Names a room in the log, across restarts. Nothing leads from it to the room's code. */
export const labelOf = ({ hostTokenHash }: Room): string => hostTokenHash.slice(0, 8);
