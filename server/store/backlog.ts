// What one room still has to store, and what is given up when all rooms together take too much memory.
import type { Logger } from './errors.ts';
import type { RoomWrite } from './rooms.ts';

export const MAX_QUEUED_BYTES = 32 * 2 ** 20;
/** What a write costs besides its bytes and its text. */
const WRITE_BYTES = 512;

/** Tells a recording that a part of it was given up. It stands apart so that a backlog holds on to no world. */
export interface Continuity {
  hasGap: boolean;
}

export interface QueuedWrite {
  readonly write: RoomWrite;
  readonly size: number;
  readonly continuity?: Continuity;
}

export interface Backlog {
  readonly code: string;
  /** The room's name in the log. */
  label?: string;
  writes: QueuedWrite[];
  /** An open room's record is read when a batch leaves, so that it agrees with the writes before it. */
  record: (() => RoomWrite) | QueuedWrite | null;
  onStored: (() => void) | null;
  /** It is set while the store refuses this room's writes, and may well take those of others. */
  failure: { readonly error: Error; readonly retryAtMs: number } | null;
}

function contentBytes(write: RoomWrite): number {
  if ('bytes' in write) return write.bytes.length;
  if ('record' in write) return 2 * write.record.length;
  if (!('summary' in write)) return 0;
  return (
    2 * JSON.stringify([write.summary, write.guests, write.runs]).length + (write.replay?.info.length ?? 0)
  );
}

export function queued(write: RoomWrite, continuity?: Continuity): QueuedWrite {
  return { write, size: WRITE_BYTES + contentBytes(write), continuity };
}

/** Returns the record of a room that has closed. */
const finalRecord = ({ record }: Backlog): QueuedWrite | null =>
  typeof record === 'function' ? null : record;

export function sizeOf(backlog: Backlog): number {
  return backlog.writes.reduce((sum, { size }) => sum + size, finalRecord(backlog)?.size ?? 0);
}

const worldOf = (write: RoomWrite): string | undefined =>
  'isPersistent' in write && write.isPersistent ? write.match : undefined;

/** Counts the results and the saved worlds among the writes, which are what players would miss most. */
export function contentsOf(writes: readonly QueuedWrite[]): { results: number; worlds: number } {
  const count = (matchOf: (write: RoomWrite) => string | undefined): number =>
    new Set(writes.flatMap(({ write }) => matchOf(write) ?? [])).size;
  return {
    results: count((write) => ('summary' in write ? write.match : undefined)),
    worlds: count(worldOf),
  };
}

/** Drops what a later checkpoint makes needless. */
function dropSuperseded(backlog: Backlog): void {
  const latest = new Map<string, RoomWrite & { type: 'checkpoint' }>();
  for (const { write } of backlog.writes) if (write.type === 'checkpoint') latest.set(write.match, write);
  backlog.writes = backlog.writes.filter(({ write }) => {
    const checkpoint = 'match' in write ? latest.get(write.match) : undefined;
    if (write.type === 'checkpoint') return write === checkpoint;
    return !(write.type === 'segment' && checkpoint?.isPersistent && write.to <= checkpoint.tick);
  });
}

/** Keeps the results and the saved worlds. Returns how many replays were given up. */
function dropReplays(backlog: Backlog): number {
  const dropped = new Set<string>();
  backlog.writes = backlog.writes.flatMap((each) => {
    const { write, continuity } = each;
    const isPart = 'isPersistent' in write ? !write.isPersistent : write.type === 'finish' && write.replay;
    if (!isPart || !('match' in write)) return each;
    dropped.add(write.match);
    if (continuity) continuity.hasGap = true;
    return write.type === 'finish' ? queued({ ...write, replay: null }) : [];
  });
  return dropped.size;
}

/**
 * Leaves the room in the store as it was last saved, and returns what was given up. An open room keeps its record,
 * and the world that it may still be running, which would otherwise be stored with a gap.
 */
function dropRest(backlog: Backlog): QueuedWrite[] {
  const { writes } = backlog;
  if (finalRecord(backlog)) {
    Object.assign(backlog, { writes: [], record: null });
    return writes;
  }
  const running = writes.flatMap(({ write }) => worldOf(write) ?? []).at(-1);
  const isKept = ({ write }: QueuedWrite): boolean => 'match' in write && write.match === running;
  const dropped = writes.filter((each) => !isKept(each));
  backlog.writes = writes.filter(isKept);
  // The first match to end may be partly stored, and nothing else would ever remove that part.
  const end = dropped.find(({ write }) => write.type === 'finish' || write.type === 'discard')?.write;
  if (end && 'match' in end)
    backlog.writes.unshift(
      queued({ type: 'discard', match: end.match, code: end.code, leaseEpoch: end.leaseEpoch }),
    );
  return dropped;
}

const TOO_LONG = 'Saving has failed for too long';

function giveUpReplays(backlog: Backlog, log: Logger): void {
  const replays = dropReplays(backlog);
  if (replays > 0)
    log.error({ room: backlog.label, replays }, `${TOO_LONG}, and a room's replays are given up`);
}

function giveUpRest(backlog: Backlog, log: Logger): void {
  const isClosed = finalRecord(backlog) !== null;
  const lost = contentsOf(dropRest(backlog));
  if (isClosed || lost.results + lost.worlds > 0)
    log.error({ room: backlog.label, ...lost }, `${TOO_LONG}, and a room's changes are given up`);
}

function worthOf({ writes }: Backlog): number {
  const { results, worlds } = contentsOf(writes);
  return worlds > 0 ? 2 : Math.min(results, 1);
}

/** Rooms that fail by themselves pay first. Replays go before anything else, and then results before saved worlds. */
export function keepBounded(backlogs: Map<string, Backlog>, log: Logger): void {
  const all = [...backlogs.values()];
  all.forEach(dropSuperseded);
  let excess = all.reduce((sum, backlog) => sum + sizeOf(backlog), -MAX_QUEUED_BYTES);
  if (excess <= 0) return;
  function shrink(order: readonly Backlog[], giveUp: typeof giveUpRest): void {
    for (const backlog of order) {
      if (excess <= 0) return;
      excess -= sizeOf(backlog);
      giveUp(backlog, log);
      excess += sizeOf(backlog);
      if (backlog.writes.length === 0 && !backlog.record) backlogs.delete(backlog.code);
    }
  }
  for (const group of [all.filter(({ failure }) => failure), all.filter(({ failure }) => !failure)]) {
    shrink(
      [...group].sort((a, b) => sizeOf(b) - sizeOf(a)),
      giveUpReplays,
    );
    shrink(
      [0, 1, 2].flatMap((worth) => group.filter((backlog) => worthOf(backlog) === worth)),
      giveUpRest,
    );
  }
}
