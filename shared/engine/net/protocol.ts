// The wire protocol. The frequent messages are arrays led by a number; the rest are maps with a `type`.

import type { TouchControl } from '../mode/device.ts';
import type { Outfit } from '../mode/outfit.ts';
import type { Result, ResultRow } from '../mode/result.ts';
import type { Options, WorldShape } from '../world/world.ts';

export const PROTOCOL_VERSION = 1;

export const DIFF = 1;
export const INPUT = 2;
export const RELAY = 3;
export const LOCAL_INPUT = 4;
export const CONTROLLER_INPUT = 5;

export const MAX_NAME_LENGTH = 16;
export const MAX_CHAT_LENGTH = 200;
export const MAX_PEOPLE = 64;
/** The players who can share one socket. They are numbered from 0, which is the one who said hello. */
export const MAX_LOCAL_PLAYERS = 4;
export const MAX_CUP_MATCHES = 50;
/** A client predicts at most this far past its last snapshot, so no input is stamped further ahead. */
export const MAX_PREDICTED_TICKS = 60;

/** Cells for a chunk, or null to drop it. A chunk that the client lacks comes whole. */
export type ChunkUpdate = readonly [chunk: number, cells: Uint8Array | null];

/** The whole of one plane of the overview. */
export type PlaneUpdate = readonly [plane: number, values: Uint8Array];

/** `clock` is the world's tick, except during a countdown, when it runs up to it. */
export type Diff = readonly [
  type: typeof DIFF,
  clock: number,
  body: Uint8Array,
  receipts: Uint8Array,
  hash?: number | null,
  chunks?: readonly ChunkUpdate[],
  inputs?: Uint8Array | null,
  overview?: readonly PlaneUpdate[],
];

/** Inputs that are relayed between two diffs, coded as a diff's are. */
export type RelayPacket = readonly [type: typeof RELAY, clock: number, inputs: Uint8Array];

/** A whole world, with the schema that describes it. Keyframes and saves both hold one. */
export interface WorldState extends WorldShape {
  /** The rules' `version` in a save, and their `clientVersion` in a keyframe. */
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
  /** The inputs that have been relayed. A replay has none. */
  readonly inputs?: Uint8Array;
}

/** `changes` holds four numbers for each tick at which the input changed: ticks ago, buttons, aimX, aimY. */
export type InputPacket = readonly [
  type: typeof INPUT,
  epoch: number,
  clock: number,
  lastSnapshot: number,
  ...changes: number[],
];

/** The inputs of a further player on the same socket. */
export type LocalInputPacket = readonly [type: typeof LOCAL_INPUT, local: number, packet: InputPacket];

/** A controller's aiming stick reaches this far along each axis. */
export const STICK_STEPS = 100;

/** What a controller holds. It has no clock, so the server chooses the tick. A stick at 0, 0 is no aim. */
export type ControllerPacket = readonly [
  type: typeof CONTROLLER_INPUT,
  buttons: number,
  stickX: number,
  stickY: number,
];

export type Phase = 'lobby' | 'countdown' | 'play' | 'results';

export interface MemberInfo {
  readonly id: number;
  readonly name: string;
  readonly outfit?: Outfit;
  /** -1 for a spectator. */
  readonly seat: number;
  /** A bot's strength from 1 to 3, or 0 for a person. */
  readonly bot: number;
  /** A person who has lost their connection. A bot stands in, except in a persistent world. */
  readonly away: boolean;
  /** It is present, and true, while this person's round trip has been long for some seconds. */
  readonly weakLink?: true;
  /** The team that they will have in the next match, or 0 for none. */
  readonly team: number;
  /** They are watching one match, and rejoin the queue when it ends. */
  readonly sitsOut: boolean;
  /** For a further player on someone's socket: that member's id, and this one's number there. */
  readonly owner?: number;
  readonly local?: number;
  /** They play on a controller, and watch the big screen. */
  readonly controller?: true;
  /** Their page shows the match for the controllers. A room has at most one. */
  readonly bigScreen?: true;
}

export interface CupRow {
  readonly member: number;
  /** The member may have gone, and so be missing from `members`. */
  readonly name: string;
  readonly bot: number;
  /** The sum over all matches. */
  readonly points: number;
  /** The points from the last match. */
  readonly gained: number;
  /** The matches that count for this member. */
  readonly played: number;
  /** It goes by points per match played, so that fewer turns cost nothing. Ties share a place. */
  readonly place: number;
}

/** A series of short matches with a running score. On the wire it is the room's `playlist`. */
export interface Cup {
  /** They are played in turn. */
  readonly modes: readonly string[];
  /** The cup is over once this many have been played. With 0 it has no end. */
  readonly matches: number;
  readonly played: number;
  /** While this is set, the next match waits for the host's `start`. */
  readonly held: boolean;
  /** The mode that is being played, or else the one that `start` will begin. */
  readonly next: string;
  /** Best first. */
  readonly table: readonly CupRow[];
}

export const isCupOver = ({ matches, played }: Pick<Cup, 'matches' | 'played'>): boolean =>
  matches > 0 && played >= matches;

/** Who gives up a seat after a match while others wait: those who have sat longest, or those who did not win. */
export type Rotation = 'turns' | 'winners';

/** A room has at most one for each map and set of options. */
export interface SavedWorld {
  /** `GET /api/worlds/:id` downloads it. */
  readonly id: string;
  readonly mode: string;
  readonly map: string;
  readonly options: Options;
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
  readonly playlist: Cup | null;
  /** If the cup's next match will start by itself, the time until then, as of this message. */
  readonly startsInMs: number | null;
  /** The ids of the members who wait for a seat, first to last. */
  readonly queue: readonly number[];
  readonly rotation: Rotation;
  /** A locked room admits only those who have been in it. */
  readonly locked: boolean;
  /** Whether the chosen map makes a world that is saved. */
  readonly persistent: boolean;
  readonly savedWorlds: readonly SavedWorld[];
  /** It is present if the chosen map and options have a leaderboard, and says what that goes by. */
  readonly leaderboard?: 'time' | 'score';
  /** If the match is a daily challenge, that challenge's UTC date. */
  readonly daily?: string;
  /** It is set while the server fails to store such a world. */
  readonly unsaved: boolean;
  /** While the server cannot keep up with a match's world, its clock runs at this share of 60 Hz. */
  readonly speed?: number;
  /** Only a controller is sent this, while it has a seat in a running match. `team` is the one for this match. */
  readonly playing?: { readonly controls: readonly TouchControl[]; readonly team: number };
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
  /** A further player on this socket was turned away or put out. The reasons are those of a `bye`. */
  | {
      readonly type: 'localRemoved';
      readonly local: number;
      readonly reason: string;
      readonly message: string;
    }
  /** A controller's player has been hit or knocked out. */
  | { readonly type: 'hit' }
  /** The room's recent chat, oldest first. It follows every welcome. */
  | { readonly type: 'history'; readonly lines: readonly ChatLine[] }
  | RoomInfo
  | ChatLine
  | Keyframe
  | Goodbye;

export interface Hello {
  readonly type: 'hello';
  readonly protocol: number;
  readonly code: string;
  readonly name: string;
  readonly outfit?: Outfit;
  /** The token from an earlier welcome takes that member's place back. */
  readonly token?: string;
  /** The token from the room's creation makes this member the host. */
  readonly hostToken?: string;
  readonly spectate?: boolean;
  /** The browser's own secret, under which the server keeps a history and best times. */
  readonly guest?: string;
  /** This socket is a controller: it is sent no world, and sends controller packets. */
  readonly controller?: boolean;
}

export interface Configure {
  readonly type: 'configure';
  readonly mode?: string;
  readonly map?: string;
  readonly options?: Options;
  readonly public?: boolean;
  /** True starts a cup of every mode that has no end and is held. False ends any cup, and its score is lost. */
  readonly playlist?: boolean;
  /** Starts a cup, or changes the one that is on and keeps its score. */
  readonly cup?: Partial<Pick<Cup, 'modes' | 'matches' | 'held'>>;
  readonly rotation?: Rotation;
  readonly locked?: boolean;
}

export type HostRequest =
  | Configure
  | { readonly type: 'addBot'; readonly strength: 1 | 2 | 3 }
  | { readonly type: 'kick'; readonly member: number; readonly ban?: boolean }
  /** Hands the host's role to that member. */
  | { readonly type: 'host'; readonly member: number }
  | { readonly type: 'shuffle' }
  /** With `replace`, a new world takes the place of the one that is saved. */
  | { readonly type: 'start'; readonly replace?: boolean }
  | { readonly type: 'lobby' };

/** What a member asks for themselves. */
type MemberRequest =
  | { readonly type: 'chat'; readonly text: string }
  | { readonly type: 'rename'; readonly name: string }
  /** Takes that seat. With none named, it takes any, or else joins the queue. */
  | { readonly type: 'sit'; readonly seat?: number }
  /** Gives up one's seat or place in the queue. With `once`, one rejoins the queue after the next match that ends. */
  | { readonly type: 'spectate'; readonly once?: boolean }
  /** Only the host may name another member. */
  | { readonly type: 'team'; readonly team: number; readonly member?: number }
  /** In a streamed world, a spectator is then sent what that seat sees. */
  | { readonly type: 'follow'; readonly seat: number }
  /** A bot stands in while the member is away, as it does for one who has lost their connection. */
  | { readonly type: 'away'; readonly away: boolean }
  | { readonly type: 'leave' };

export type ClientRequest =
  | HostRequest
  /** With `local`, it is that player of the socket who asks. */
  | (MemberRequest & { readonly local?: number })
  /** Adds a further player to this socket, or takes back the one who had that number before. */
  | { readonly type: 'addLocal'; readonly local: number; readonly name: string }
  /** Makes this page the room's big screen, or an ordinary page again. */
  | { readonly type: 'bigScreen'; readonly on: boolean }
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
  /** The seat that this guest had, and their row of the result. */
  readonly seat: number;
  readonly row: ResultRow;
  /** It is null once the replay has been deleted to make room for newer ones. */
  readonly replay: string | null;
}

export interface BestTime
  extends Pick<HistoryEntry, 'mode' | 'map' | 'options' | 'ticks' | 'endedAt' | 'replay'> {}

export interface Records {
  readonly history: readonly HistoryEntry[];
  readonly bestTimes: readonly BestTime[];
}
