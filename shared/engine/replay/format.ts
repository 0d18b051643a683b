// A recording is a sequence of segments. Watching reads their keyframes and diffs, which need no rules.
// Verifying and recovering re-run their commands, which need the same rules.

import * as v from 'valibot';
import { hashValues } from '../math/hash.ts';
import type { Outfit } from '../mode/outfit.ts';
import { MAX_PARTICIPANTS, migrateResult, type Result } from '../mode/result.ts';
import { MOON, SUN } from '../mode/teams.ts';
import {
  type ByteReader,
  type ByteWriter,
  Malformed,
  readInt,
  readItem,
  readUint,
  writeInt,
  writeUint,
} from '../net/codec/bytes.ts';
import { pack, unpack } from '../net/codec/msgpack.ts';
import { SETUP } from '../net/codec/state.ts';
import { BYTES, INT32, integer, list, OUTFIT, text, validate } from '../net/codec/validate.ts';
import { BadInput } from '../world/bad-input.ts';
import { MAX_SEATS } from '../world/entities.ts';
import type { Command } from '../world/input.ts';
import { seconds } from '../world/units.ts';
import type { Setup } from '../world/world.ts';

const FORMAT = 'tumbledown-replay';
const VERSION = 1;
const MAX_REPLAY_MIB = 64;
export const MAX_REPLAY_BYTES = MAX_REPLAY_MIB << 20;
export const MAX_REPLAY_TICKS = seconds(3600);
const MAX_SEGMENT_TICKS = seconds(10);
const CHECKSUM_BYTES = 4;

/** A score, a knockout or another `shown` event, for a timeline. */
export type TimelineMark = readonly [tick: number, name: string, seat: number];

/** The ticks after `from`, up to and including `to`. */
export interface Segment {
  readonly from: number;
  readonly to: number;
  /** The whole world at `from`, gzipped. It is present where a match starts, and where a server resumed it. */
  readonly save?: Uint8Array;
  /** What a client sees at `from`. It comes with every save, and at intervals for seeking. */
  readonly keyframe?: unknown;
  readonly commands: Uint8Array;
  readonly diffs: readonly (readonly [type: number, clock: number, ...rest: unknown[]])[];
  readonly marks: readonly TimelineMark[];
}

/** Someone who held a seat from the tick `from`, up to but not including `to`. With no `to`, they stayed to the end. */
export interface SeatHolder {
  readonly seat: number;
  readonly name: string;
  readonly outfit?: Outfit;
  readonly bot: number;
  readonly from: number;
  readonly to?: number;
}

/** It holds no token, address or room code. */
export interface ReplayInfo {
  readonly setup: Setup;
  readonly map: { readonly name: string; readonly author: string };
  readonly players: readonly SeatHolder[];
  /** Null for a match that was stopped early. */
  readonly result: Result | null;
  /** The last tick, and the save hash there. */
  readonly to: number;
  readonly hash: string;
}

export interface Replay extends ReplayInfo {
  readonly from: number;
  readonly segments: readonly Segment[];
}

const TICK = integer(0, 0x7fffffff);
const SEAT = integer(0, MAX_SEATS - 1);
const LINE = text(1000);

const SEGMENT = v.object({
  from: TICK,
  to: TICK,
  save: v.optional(BYTES),
  keyframe: v.optional(v.unknown()),
  commands: BYTES,
  diffs: list(v.tupleWithRest([INT32, TICK], v.unknown()), MAX_SEGMENT_TICKS),
  marks: list(v.tuple([TICK, LINE, INT32]), 10_000),
});

const VERDICT = v.picklist(['won', 'lost', 'drew']);
const FIRST_ROW = { seat: SEAT, name: LINE, team: INT32, score: INT32 };
const HEADLINE = {
  winners: list(SEAT, MAX_SEATS),
  title: v.optional(LINE),
  detail: v.optional(LINE),
  replay: v.optional(LINE),
};
const ROW = v.object({
  ...FIRST_ROW,
  member: INT32,
  outfit: v.optional(OUTFIT),
  bot: integer(0, 3),
  place: INT32,
  outcome: VERDICT,
  left: v.boolean(),
  played: v.number(),
  figures: list(v.object({ value: INT32, unit: LINE }), 16),
  ticks: v.optional(TICK),
  unranked: v.optional(LINE),
});
const TEAM = v.object({ team: INT32, score: INT32, bonus: INT32, outcome: VERDICT });

/** It reads a stored result of any release, and gives it in the current form. */
export const RESULT: v.GenericSchema<unknown, Result> = v.pipe(
  v.union([
    v.object({ ...HEADLINE, ranking: list(ROW, MAX_PARTICIPANTS), teams: list(TEAM, MAX_SEATS) }),
    v.strictObject({ ...HEADLINE, ranking: list(v.object(FIRST_ROW), MAX_SEATS) }),
  ]),
  v.transform((stored) => migrateResult(stored)),
);

const INFO = v.object({
  setup: SETUP,
  map: v.object({ name: LINE, author: LINE }),
  players: list(
    v.object({
      seat: SEAT,
      name: LINE,
      outfit: v.optional(OUTFIT),
      bot: integer(0, 3),
      from: v.optional(TICK, 0),
      to: v.optional(TICK),
    }),
    MAX_PARTICIPANTS + MAX_SEATS,
  ),
  result: v.nullable(RESULT),
  to: TICK,
  hash: text(8),
});

const HEADER = v.object({ format: v.literal(FORMAT), version: INT32 });
const FILE = v.object({ info: BYTES, segments: list(BYTES, MAX_REPLAY_TICKS) });
/** After the byte that opens a map, every file starts so. */
const SIGNATURE = Uint8Array.from(pack({ format: FORMAT }).subarray(1));

const dataViewOf = (bytes: Uint8Array): DataView =>
  new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** Prefixes the msgpack with a checksum, so that damage is found in a database as well as in a file. */
export function seal(value: Segment | ReplayInfo): Uint8Array {
  const packed = pack(value);
  const sealed = new Uint8Array(CHECKSUM_BYTES + packed.length);
  sealed.set(packed, CHECKSUM_BYTES);
  dataViewOf(sealed).setInt32(0, hashValues(0, packed));
  return sealed;
}

function unseal(sealed: Uint8Array): unknown {
  const packed = sealed.subarray(CHECKSUM_BYTES);
  if (packed.length === 0 || dataViewOf(sealed).getInt32(0) !== hashValues(0, packed)) {
    throw new Malformed('The recording is damaged: a part of it does not match its checksum.');
  }
  return unpack(packed);
}

/** The segments must follow each other without a gap, beginning at `start` if that is given. */
export function readSegments(sealed: readonly Uint8Array[], start?: number): Segment[] {
  let tick = start;
  return sealed.map((bytes) => {
    const segment = validate(SEGMENT, unseal(bytes), 'A part of the recording');
    const { from, to } = segment;
    if (from !== (tick ?? from) || to < from || to - from > MAX_SEGMENT_TICKS) {
      throw new Malformed(`The recording is damaged: it breaks off at tick ${tick ?? from}.`);
    }
    tick = to;
    return segment;
  });
}

export function writeReplay(info: Uint8Array, segments: readonly Uint8Array[]): Uint8Array {
  return new Uint8Array(pack({ format: FORMAT, version: VERSION, info, segments }));
}

export function checkReplaySize(bytes: number): void {
  if (bytes > MAX_REPLAY_BYTES) throw new BadInput(`A replay is at most ${MAX_REPLAY_MIB} MiB.`);
}

function unpackFile(bytes: Uint8Array): unknown {
  checkReplaySize(bytes.length);
  if (SIGNATURE.some((byte, at) => bytes[at + 1] !== byte))
    throw new BadInput('This is not a Tumbledown replay.');
  try {
    return unpack(bytes);
  } catch {
    throw new BadInput('The replay is cut short or damaged.');
  }
}

export function readReplay(bytes: Uint8Array): Replay {
  const unpacked = unpackFile(bytes);
  if (validate(HEADER, unpacked, 'The replay').version > VERSION) {
    throw new BadInput('The replay comes from a newer release of Tumbledown.');
  }
  const file = validate(FILE, unpacked, 'The replay');
  const info = validate(INFO, unseal(file.info), "The replay's description");
  const segments = readSegments(file.segments);
  const [first] = segments;
  if (!first?.save || !first.keyframe || segments[segments.length - 1].to !== info.to) {
    throw new Malformed('The replay is damaged: its start or its end is missing.');
  }
  if (info.to - first.from > MAX_REPLAY_TICKS) throw new BadInput('A replay is at most an hour long.');
  return { ...info, from: first.from, segments };
}

/** They are stored by their place in this list. */
const TYPES = ['input', 'join', 'leave', 'join-team'] as const;

/** One tick's commands. */
export function writeCommands(writer: ByteWriter, commands: readonly Command[]): void {
  writeUint(writer, commands.length);
  for (const command of commands) {
    const team = command.type === 'join' ? command.team : 0;
    writeUint(writer, TYPES.indexOf(team ? 'join-team' : command.type));
    writeUint(writer, command.seat);
    if (team) writeUint(writer, team);
    if (command.type !== 'input') continue;
    writeUint(writer, command.input.buttons);
    writeInt(writer, command.input.aimX);
    writeInt(writer, command.input.aimY);
  }
}

const readTeam = (reader: ByteReader): number =>
  validate(integer(SUN, MOON), readUint(reader), "A command's team");

export function readCommands(reader: ByteReader): Command[] {
  const commands: Command[] = [];
  for (let left = readUint(reader); left > 0; left--) {
    const [type, seat] = [readItem(reader, TYPES), readUint(reader)];
    if (seat >= MAX_SEATS) throw new Malformed(`A command is for seat ${seat}, which no match has.`);
    if (type === 'join-team') commands.push({ type: 'join', seat, team: readTeam(reader) });
    else if (type !== 'input') commands.push({ type, seat });
    else
      commands.push({
        type,
        seat,
        input: { buttons: readUint(reader), aimX: readInt(reader), aimY: readInt(reader) },
      });
  }
  return commands;
}
