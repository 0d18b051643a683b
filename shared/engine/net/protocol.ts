// The wire protocol. The two frequent messages are arrays led by a number; the rest are maps with a `type`.
import type { Options, WorldShape } from '../world/world.ts';

export const PROTOCOL_VERSION = 1;

export const DIFF = 1;
export const INPUT = 2;

export const MAX_NAME_LENGTH = 16;
export const MAX_CHAT_LENGTH = 200;
/** A client predicts at most this far past its last snapshot, so no input is stamped further ahead. */
export const MAX_PREDICTED_TICKS = 60;

/** Cells for a chunk, or null to drop it. A chunk that the client lacks comes whole. */
export type ChunkUpdate = readonly [chunk: number, cells: Uint8Array | null];

/** `clock` is the world's tick, except during a countdown, when it runs up to it. */
export type Diff = readonly [
  type: typeof DIFF,
  clock: number,
  body: Uint8Array,
  receipts: Uint8Array,
  hash?: number | null,
  chunks?: readonly ChunkUpdate[],
];

/** A whole world, with the schema that describes it. Keyframes and saves both hold one. */
export interface WorldState extends WorldShape {
  /** The version of the rules that made it. */
  readonly rules: number;
  readonly tick: number;
  readonly body: Uint8Array;
}

export interface Keyframe {
  readonly type: 'keyframe';
  /** It identifies one run of a match. The server ignores inputs for another epoch. */
  readonly epoch: number;
  readonly clock: number;
  readonly state: WorldState;
  readonly receipts: Uint8Array;
  readonly chunks: readonly ChunkUpdate[];
}

/** `changes` holds four numbers for each tick at which the input changed: ticks ago, buttons, aimX, aimY. */
export type InputPacket = readonly [
  type: typeof INPUT,
  epoch: number,
  clock: number,
  lastSnapshot: number,
  ...changes: number[],
];

export type Phase = 'lobby' | 'countdown' | 'play' | 'results';

export interface MemberInfo {
  readonly id: number;
  readonly name: string;
  /** -1 for a spectator. */
  readonly seat: number;
  /** A bot's strength from 1 to 3, or 0 for a person. */
  readonly bot: number;
  /** A person who has lost their connection. A bot stands in. */
  readonly away: boolean;
}

export interface Result {
  readonly winners: readonly number[];
  readonly title?: string;
  readonly detail?: string;
  /** Best first. */
  readonly ranking: readonly { seat: number; name: string; team: number; score: number }[];
  /** The replay's id. It appears once the result is safely stored. */
  readonly replay?: string;
}

/** A room's run through every mode in turn. */
export interface Playlist {
  readonly played: number;
  /** The mode that is being played, or else the one that `start` will begin. */
  readonly next: string;
  /** Best first. `gained` is from the last match. */
  readonly table: readonly { readonly member: number; readonly points: number; readonly gained: number }[];
}

export interface RoomInfo {
  readonly type: 'room';
  readonly code: string;
  readonly phase: Phase;
  readonly public: boolean;
  readonly mode: string;
  readonly map: { readonly id: string; readonly name: string; readonly author: string };
  readonly options: Options;
  readonly seats: { readonly min: number; readonly max: number };
  /** A member's id, or -1. */
  readonly host: number;
  readonly members: readonly MemberInfo[];
  readonly result: Result | null;
  readonly playlist: Playlist | null;
}

export interface ChatLine {
  readonly type: 'chat';
  readonly member: number;
  readonly name: string;
  readonly text: string;
}

/** The last message on a socket. A client reconnects only if `retry` is set. */
export interface Goodbye {
  readonly type: 'bye';
  readonly reason: string;
  readonly message: string;
  readonly retry: boolean;
  /** With `moved`: the address of the node that has the room, if that is known. */
  readonly url?: string;
}

export type ServerMessage =
  | { readonly type: 'welcome'; readonly member: number; readonly token: string }
  | { readonly type: 'ping'; readonly id: number; readonly roundTripMs: number }
  /** The addresses of the other nodes, any of which can say where a room is. */
  | { readonly type: 'nodes'; readonly urls: readonly string[] }
  /** A request that was well formed, and could not be granted. */
  | { readonly type: 'refused'; readonly message: string }
  | RoomInfo
  | ChatLine
  | Keyframe
  | Goodbye;

export interface Hello {
  readonly type: 'hello';
  readonly protocol: number;
  readonly code: string;
  readonly name: string;
  /** The token from an earlier welcome takes that member's place back. */
  readonly token?: string;
  /** The token from the room's creation makes this member the host. */
  readonly hostToken?: string;
  readonly spectate?: boolean;
  /** The browser's own secret, under which the server keeps a history and best times. */
  readonly guest?: string;
}

export interface Configure {
  readonly type: 'configure';
  readonly mode?: string;
  readonly map?: string;
  readonly options?: Options;
  readonly public?: boolean;
  readonly playlist?: boolean;
}

export type HostRequest =
  | Configure
  | { readonly type: 'addBot'; readonly strength: 1 | 2 | 3 }
  | { readonly type: 'kick'; readonly member: number }
  | { readonly type: 'start' }
  | { readonly type: 'lobby' };

export type ClientRequest =
  | HostRequest
  | { readonly type: 'chat'; readonly text: string }
  | { readonly type: 'rename'; readonly name: string }
  /** Takes that seat, or any. */
  | { readonly type: 'sit'; readonly seat?: number }
  | { readonly type: 'spectate' }
  | { readonly type: 'leave' }
  | { readonly type: 'desync' }
  | { readonly type: 'pong'; readonly id: number };

// What `GET /api/records` tells a guest.

export interface MatchSummary {
  readonly mode: string;
  readonly map: { readonly id: string; readonly name: string };
  readonly options: Options;
  readonly ticks: number;
  readonly result: Result;
}

export interface HistoryEntry extends MatchSummary {
  readonly endedAt: string;
  /** The seat that this guest had. */
  readonly seat: number;
  /** It is null once the replay has been deleted to make room for newer ones. */
  readonly replay: string | null;
}

export interface BestTime
  extends Pick<HistoryEntry, 'mode' | 'map' | 'options' | 'ticks' | 'endedAt' | 'replay'> {}

export interface Records {
  readonly history: readonly HistoryEntry[];
  readonly bestTimes: readonly BestTime[];
}
