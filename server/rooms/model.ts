// The data of a server's rooms. A hall is handed its clock, sockets and store, so tests run it on fake ones.

import type { GameMap } from '../../shared/maps/map.ts';
import type { Bot, Mode, Strength } from '../../shared/modes/mode.ts';
import type { SnapshotWriter } from '../../shared/net/feed.ts';
import type { Phase, Playlist, Result } from '../../shared/net/messages.ts';
import type { Recorder } from '../../shared/net/replay/recorder.ts';
import type { Options, World } from '../../shared/world/world.ts';
import type { WriteQueue } from '../archive/archive.ts';
import type { WorldWorkers } from '../archive/workshop.ts';
import type { Ban } from '../store/bans.ts';
import type { StoredRoom } from '../store/rooms.ts';
import type { TokenBucket } from './allowance.ts';
import type { InputBuffer } from './input-link.ts';

export interface ServerLimits {
  readonly maxRooms: number;
  /** Sockets from one address, and also rooms. */
  readonly maxPerAddress: number;
}

export interface Logger {
  info(details: object, message: string): void;
  warn(details: object, message: string): void;
  error(details: object, message: string): void;
}

export type TickPart = 'simulation' | 'encoding' | 'sending' | 'other';

export interface Meter {
  /** The time from now until the next call goes to this part of the tick. */
  begin(part: TickPart): void;
  /** One 60th of a second has passed, and ticking all rooms took this long. */
  frame(busyMs: number): void;
  /** A room's tick began this long after its deadline. */
  lateness(ms: number): void;
  sent(bytes: number): void;
  desync(): void;
  dropped(reason: string): void;
}

export interface RoomServices {
  /** The first is the default. */
  readonly modes: readonly Mode[];
  nowMs(): number;
  /** Unguessable: 32 random bits. */
  randomWord(): number;
  findMap(id: string, mustWait?: boolean): Promise<GameMap | undefined>;
  readonly workers: WorldWorkers;
  readonly writeQueue: WriteQueue;
  /** The rooms that hold a vast world, or are loading one. */
  readonly loadedWorlds: Set<Room>;
  readonly limits: ServerLimits;
  isOverloaded(): boolean;
  readonly ticksPerSnapshot: number;
  readonly log: Logger;
  readonly meter: Meter;
}

export interface ClientSocket {
  send(bytes: Uint8Array): void;
  close(code: number, reason: string): void;
  bufferedBytes(): number;
}

/** What one socket has been sent of a match. */
export interface ClientStream {
  readonly epoch: number;
  /** `stalled`: it has stopped reading, and is sent nothing until it has caught up. */
  state: 'needs-keyframe' | 'live' | 'stalled';
  sentClock: number;
  seenClock: number;
  keyframeAtMs: number;
  readonly heldChunks: Set<number>;
  readonly inputs: InputBuffer;
}

export interface Connection {
  readonly socket: ClientSocket;
  readonly address: string;
  readonly messageBucket: TokenBucket;
  readonly requestBucket: TokenBucket;
  /** Null until its hello is accepted. */
  membership: { readonly room: Room; readonly member: Member } | null;
  stream: ClientStream | null;
  hasSaidHello: boolean;
  isClosed: boolean;
  heardAtMs: number;
  /** The latest ping. Only a client that reads can answer it. */
  readonly ping: { id: number; sentAtMs: number; isAnswered: boolean; roundTripMs: number };
}

export interface Member {
  readonly id: number;
  name: string;
  /** NOBODY for a spectator. */
  seat: number;
  /** 0 for a person. */
  readonly bot: Strength | 0;
  /** Of the secret that takes this place back, and of the browser's own. Empty where there is none. */
  tokenHash: string;
  guestHash: string;
  connection: Connection | null;
  awaySinceMs: number | null;
}

/** What a room is set to play. */
export interface MatchConfig {
  readonly mode: Mode;
  readonly map: {
    readonly id: string;
    readonly name: string;
    readonly author: string;
    readonly isVast: boolean;
    readonly upload?: GameMap;
    make(seed: number): GameMap;
  };
  readonly options: Options;
}

export interface Recording {
  /** Unguessable, because it becomes the replay's link. */
  readonly id: string;
  readonly isVast: boolean;
  readonly recorder: Recorder;
  readonly firstTick: number;
  size: number;
  /** The archive's, when it began. */
  readonly generation: number;
  checkpointTick: number;
  /** For a vast world: its last save and the segments since, from which the next save is made. */
  sinceSave: { readonly save: Uint8Array; readonly segments: Uint8Array[] } | null;
  isSaving: boolean;
  isEnded: boolean;
}

export interface Match {
  readonly mode: Mode;
  readonly world: World;
  readonly feed: SnapshotWriter;
  /** The world's tick, except in the countdown, when it runs up to it. */
  clock: number;
  /** By seat, for bots and for people who are away. */
  readonly bots: Map<number, Bot>;
  /** The seats that a bot has played for a while. */
  readonly assistedSeats: Set<number>;
  recording: Recording;
}

export interface Room {
  readonly code: string;
  /** With several nodes, what it writes counts only while the database has this epoch for it. */
  readonly leaseEpoch: number;
  readonly hostTokenHash: string;
  readonly services: RoomServices;
  readonly creatorAddress: string;
  /** Which part of the frame it ticks in. */
  readonly slot: number;
  isPublic: boolean;
  config: MatchConfig;
  playlist: Playlist | null;
  /** For the first match only. Later ones draw their own. */
  seed: number | undefined;
  phase: Phase;
  members: Member[];
  host: Member | null;
  nextMemberId: number;
  epoch: number;
  match: Match | null;
  result: Result | null;
  /** The result's replay, from before it is safe to show. */
  replayId: string | undefined;
  /** The recording of each vast world that it has played, by level. */
  readonly savedWorlds: Record<string, string>;
  /** The host's requests, which may wait for a map or a world, run one after another. */
  hostRequests: Promise<void>;
  pendingHostRequests: number;
  isDirty: boolean;
  presenceCheckedAtMs: number;
  occupiedAtMs: number;
  hasBeenOccupied: boolean;
  /** A match that was brought back stands still until someone is there. */
  awaitsPeople: boolean;
  isClosed: boolean;
}

/** What a hall needs of the nodes that share its database. */
export interface Cluster {
  nodes(): { readonly url: string; readonly load: number; readonly isSelf: boolean }[];
  /** Of every node that this one has seen, since a page outlives the node that served it. */
  origins(): string[];
  trouble(): string | undefined;
  /** Stores a new room, and gives it to the least loaded node. */
  create(room: StoredRoom & { readonly listing: string | null }, address: string): Promise<void>;
  /** Takes a room that is this node's to run, or throws Elsewhere. Asking with an address opens a parked one. */
  claim(code: string, address: string | null): Promise<StoredRoom | undefined>;
  /** The other nodes' public rooms, or none while the database is away. */
  listedElsewhere(): Promise<string[]>;
}

export interface RoomRegistry {
  readonly services: RoomServices;
  /** Null for a lone server. */
  cluster: Cluster | null;
  readonly rooms: Map<string, Room>;
  readonly connections: Set<Connection>;
  /** By address. */
  readonly bans: Map<string, Ban>;
  /** By code: stored rooms that are being loaded, and why rooms that did not survive a restart ended. */
  readonly loading: Map<string, Promise<Room | undefined>>;
  readonly restoreFailures: Map<string, string>;
}
