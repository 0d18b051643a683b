// The server's HTTP routes. Every address is relative, so the game works under any path prefix.

import type { ModeInfo } from '../../shared/engine/mode/mode.ts';
import type { QuickGame } from '../../shared/engine/mode/options.ts';
import type { Phase } from '../../shared/engine/net/protocol.ts';

const TIMEOUT_MS = 10_000;

export interface PublicRoom {
  readonly code: string;
  readonly mode: string;
  readonly phase: Phase;
  readonly map: string;
  /** Those who are connected, without the bots. */
  readonly people: number;
  readonly seats: number;
}

export interface NewRoom extends Partial<QuickGame> {
  /** It can be left out for an uploaded map, which names its own mode. */
  readonly mode?: string;
  readonly public?: boolean;
  readonly seed?: number;
}

function unreachable(): never {
  throw new Error('The server cannot be reached. Check your connection and try again.');
}

function unexpected({ status }: Response): never {
  throw new Error(`The server gave an unexpected answer (status ${status}).`);
}

export async function request(route: string, init?: RequestInit): Promise<Response> {
  const response = await fetch(`api/${route}`, init).catch(unreachable);
  if (response.ok) return response;
  const body = await response.json().catch(() => null);
  if (body?.message) throw new Error(body.message);
  return unexpected(response);
}

/** Throws an error whose message is fit to show. */
export async function callApi<T>(route: string, init: RequestInit = {}): Promise<T> {
  const response = await request(route, { signal: AbortSignal.timeout(TIMEOUT_MS), ...init });
  if (response.status === 204) return undefined as T;
  return response.json().catch(() => unexpected(response));
}

/** It has no time limit, since a long match takes megabytes. */
export const fetchReplay = async (id: string): Promise<Blob> =>
  (await request(`replays/${id}`)).blob().catch(unreachable);
export const fetchModes = (): Promise<ModeInfo[]> => callApi('modes');
export const fetchPublicRooms = (): Promise<PublicRoom[]> => callApi('rooms');
