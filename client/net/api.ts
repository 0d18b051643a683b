// The server's HTTP routes. Every address is relative, so the game works under any path prefix.
import type { ModeInfo } from '../../shared/modes/catalogue.ts';
import type { Phase } from '../../shared/net/messages.ts';
import type { Options } from '../../shared/world/world.ts';

const TIMEOUT_MS = 10_000;

export interface PublicRoom {
  readonly code: string;
  readonly mode: string;
  readonly phase: Phase;
  readonly map: string;
  readonly players: number;
  readonly seats: number;
}

export interface RoomOrder {
  readonly mode: string;
  readonly map?: string;
  readonly options?: Options;
  readonly bots?: number;
}

/** Throws an error whose message is fit to show. */
export async function callApi<T>(route: string, init: RequestInit = {}): Promise<T> {
  const response = await fetch(`api/${route}`, { signal: AbortSignal.timeout(TIMEOUT_MS), ...init }).catch(
    () => {
      throw new Error('The server cannot be reached. Check your connection and try again.');
    },
  );
  const body = await response.json().catch(() => null);
  if (response.ok && body !== null) return body;
  throw new Error(body?.message ?? `The server gave an unexpected answer (status ${response.status}).`);
}

export const fetchModes = (): Promise<ModeInfo[]> => callApi('modes');
export const fetchPublicRooms = (): Promise<PublicRoom[]> => callApi('rooms');

export function createRoom(order: RoomOrder): Promise<{ code: string; url: string; hostToken: string }> {
  const headers = { 'content-type': 'application/json' };
  return callApi('rooms', { method: 'POST', headers, body: JSON.stringify(order) });
}
