import type { Result } from '../../shared/engine/mode/result.ts';
import type { ChatLine, Rotation } from '../../shared/engine/net/protocol.ts';
import type { MatchConfig } from '../matches/config.ts';
import { type MatchHost, type RunningMatch, releaseMatch } from '../matches/running.ts';
import { labelOf } from '../store/secrets.ts';
import { forgetRecord } from '../store/write-queue.ts';
import { type CloseReason, disconnect } from './connection.ts';
import type { RoomCup } from './cup.ts';
import { unloadMatch } from './match-lifecycle.ts';
import { isRunning, type Member } from './members.ts';
import type { RoomServices } from './registry.ts';
import { queueRecord } from './storage.ts';
import type { RoomUsage } from './usage.ts';

export type RoomState =
  | { readonly phase: 'lobby'; readonly match?: undefined }
  /** A match that was brought back from the store `awaitsPeople`: it stands still until someone is there. */
  | { readonly phase: 'countdown'; readonly match: RunningMatch; awaitsPeople: boolean }
  | { readonly phase: 'play'; readonly match: RunningMatch }
  /** After a restart there is no match. The result gets the `replayId` once the replay is stored. */
  | {
      readonly phase: 'results';
      readonly match?: RunningMatch;
      readonly result: Result;
      readonly replayId?: string;
    };

export interface Room extends MatchHost {
  readonly hostTokenHash: string;
  readonly services: RoomServices;
  readonly creatorAddress: string;
  readonly usage: RoomUsage;
  /** Which part of the frame it ticks in. */
  readonly slot: number;
  isPublic: boolean;
  config: MatchConfig;
  isLocked: boolean;
  rotation: Rotation;
  cup: RoomCup | null;
  /** When the cup's next match starts by itself, if it will. */
  startsAtMs: number | null;
  /** This is for the first match, and for as long as the room plays the daily challenge. Other matches draw their own. */
  seed: number | undefined;
  state: RoomState;
  members: Member[];
  /** People who have been here and may come back, those who went first coming first. */
  absent: Member[];
  /** The members who wait for a seat, first to last. */
  queue: Member[];
  host: Member | null;
  /** The id of the member who has the role whenever they are here. */
  chosenHost: number | undefined;
  /** The hashes of the guests whom the host has banned. */
  readonly bans: string[];
  /** It is not stored. */
  chat: readonly ChatLine[];
  nextMemberId: number;
  /** Counts the room's matches. */
  epoch: number;
  /** The recording of each persistent world that it has played, by level. */
  readonly savedWorlds: Record<string, string>;
  /** Whether its members have been told that saving its persistent world fails. */
  isUnsaved: boolean;
  /** The host's requests, which may wait for a map or a world, run one after another. */
  hostRequests: Promise<void>;
  pendingHostRequests: number;
  /** Whether it has changed since its members were last told and its record was last queued. */
  isDirty: boolean;
  presenceCheckedAtMs: number;
  occupiedAtMs: number;
  hasBeenOccupied: boolean;
  isClosed: boolean;
  /** It was closed for being empty, and its link brings it back. */
  isAsleep: boolean;
}

export function closeRoom(room: Room, reason: CloseReason): void {
  if (room.isClosed) return;
  room.isClosed = true;
  room.services.log.info({ room: labelOf(room), reason }, 'A room closed');
  unloadMatch(room, reason === 'fault');
  queueRecord(room);
  for (const { connection } of room.members) if (connection) disconnect(connection, reason);
}

/** Another node runs the room now. Nothing more is saved, and its players are told to reconnect. */
export function closeMovedRoom(room: Room): void {
  const { services } = room;
  room.isClosed = true;
  releaseMatch(room.state.match);
  if (isRunning(room)) room.state = { phase: 'lobby' };
  services.log.warn({ room: labelOf(room) }, 'A room has passed to another node, and stops here');
  services.loadedWorlds.delete(room);
  forgetRecord(services.writeQueue, room.code);
  for (const { connection } of room.members) if (connection) disconnect(connection, 'moved');
}

/** A fault in one room ends that room alone. */
export function closeForFault(room: Room, error: unknown): void {
  const { setup, tick } = room.state.match?.world ?? {};
  room.services.log.error({ err: error, room: labelOf(room), setup, tick }, 'A room failed');
  closeRoom(room, 'fault');
}
