// What rooms have to store waits here, and goes to the database in one batch a few times a second.
// The tick never waits for it. While the database fails, play goes on and the queue stays bounded.
// A room whose writes are refused is tried by itself, so that the others are still saved.
import { type Backlog, type Continuity, contentsOf, keepBounded, queued } from './backlog.ts';
import { causeOf, type Logger, StoreUnavailable } from './errors.ts';
import type { Lease, RoomChange, RoomQueries, RoomWrite } from './rooms.ts';
import { labelOf } from './secrets.ts';

const FLUSH_EVERY_MS = 250;
const RETRY_EVERY_MS = 2000;
export const STALLED_AFTER_MS = 5000;
export const STALLED = `Saving has waited over ${STALLED_AFTER_MS / 1000} s for the database`;
/** However many rooms fail, their retries delay the other rooms only a little. */
const RETRIES_AT_ONCE = 8;

export interface WriteQueue {
  readonly store: RoomQueries;
  readonly log: Logger;
  /** By code, oldest first. A room that has nothing to store has none. */
  readonly backlogs: Map<string, Backlog>;
  flushing: Promise<void> | null;
  /** The time as of the latest tick. */
  nowMs: number;
  dueAtMs: number;
  flushedAtMs: number;
  /** Whether the flush that is under way has taken too long. */
  isStalled: boolean;
  /** Why the store takes no room's writes, while that lasts. */
  outage: StoreUnavailable | null;
}

/** The part of a queue that is needed to add writes to it. */
export type Backlogs = Pick<WriteQueue, 'backlogs'>;

/** A room that could not be read from the store has no token. */
export type QueuedRoom = Lease & { readonly hostTokenHash?: string };

export function createWriteQueue(store: RoomQueries, log: Logger): WriteQueue {
  return {
    store,
    log,
    backlogs: new Map(),
    flushing: null,
    nowMs: 0,
    dueAtMs: 0,
    flushedAtMs: 0,
    isStalled: false,
    outage: null,
  };
}

function backlogOf({ backlogs }: Backlogs, { code, hostTokenHash }: QueuedRoom): Backlog {
  const backlog = backlogs.get(code) ?? { code, writes: [], record: null, onStored: null, failure: null };
  if (hostTokenHash) backlog.label ??= labelOf({ hostTokenHash });
  backlogs.set(code, backlog);
  return backlog;
}

export function enqueue(
  queue: Backlogs,
  room: QueuedRoom,
  change: RoomChange,
  continuity?: Continuity,
): void {
  const { code, leaseEpoch } = room;
  backlogOf(queue, room).writes.push(queued({ ...change, code, leaseEpoch }, continuity));
}

/** An open room passes a function. A closed one passes the write itself, and the queue then lets go of the room. */
export function enqueueRecord(
  queue: WriteQueue,
  room: QueuedRoom,
  record: RoomWrite | (() => RoomWrite),
): void {
  const backlog = backlogOf(queue, room);
  if (typeof record === 'function') backlog.record = record;
  else Object.assign(backlog, { record: queued(record), onStored: null });
}

/** This is for a room that another node runs now. */
export function forgetRecord({ backlogs }: WriteQueue, code: string): void {
  const backlog = backlogs.get(code);
  if (backlog) Object.assign(backlog, { record: null, onStored: null });
}

/** Calls back once all that an open room has queued so far is stored. It replaces the room's earlier request. */
export function whenStored(queue: WriteQueue, room: QueuedRoom, call: () => void): void {
  backlogOf(queue, room).onStored = call;
}

const failingRooms = ({ backlogs }: WriteQueue): Backlog[] =>
  [...backlogs.values()].filter(({ failure }) => failure);
const healthyRooms = ({ backlogs }: WriteQueue): Backlog[] =>
  [...backlogs.values()].filter(({ failure }) => !failure);

/** Says why saving fails, while it does for any room. */
export function failureOf(queue: WriteQueue): string | undefined {
  const error = queue.outage ?? failingRooms(queue)[0]?.failure?.error;
  return error && causeOf(error);
}

/** Stores the backlogs in one transaction. Each keeps its writes until they are stored. */
async function storeBatch(queue: WriteQueue, backlogs: readonly Backlog[]): Promise<void> {
  const sent = backlogs.map((backlog) => ({ ...backlog, backlog, writes: new Set(backlog.writes) }));
  const records = sent.flatMap(({ record }) =>
    typeof record === 'function' ? record() : (record?.write ?? []),
  );
  await queue.store.apply([
    ...backlogs.flatMap(({ writes }) => writes.map(({ write }) => write)),
    ...records,
  ]);
  if (queue.outage) queue.log.info({}, 'Saving works again');
  queue.outage = null;
  for (const { backlog, writes, record, onStored, failure, label, code } of sent) {
    if (failure) queue.log.info({ room: label }, 'A room is saved again');
    backlog.failure = null;
    backlog.writes = backlog.writes.filter((write) => !writes.has(write));
    if (backlog.record === record) backlog.record = null;
    if (backlog.onStored === onStored) {
      backlog.onStored = null;
      onStored?.();
    }
    const isEmpty = backlog.writes.length === 0 && !backlog.record && !backlog.onStored;
    if (isEmpty && queue.backlogs.get(code) === backlog) queue.backlogs.delete(code);
  }
}

/** Halves a batch that is refused, until it has found the rooms at fault. Throws StoreUnavailable. */
async function storeRooms(queue: WriteQueue, backlogs: readonly Backlog[]): Promise<void> {
  if (backlogs.length === 0) return;
  try {
    await storeBatch(queue, backlogs);
  } catch (error) {
    if (error instanceof StoreUnavailable) throw error;
    queue.outage = null;
    if (backlogs.length > 1) {
      await storeRooms(queue, backlogs.slice(0, backlogs.length >> 1));
      return storeRooms(queue, backlogs.slice(backlogs.length >> 1));
    }
    const [backlog] = backlogs;
    if (!backlog.failure)
      queue.log.error(
        { err: error, room: backlog.label },
        'Saving has failed for a room, and is tried again',
      );
    backlog.failure = { error: error as Error, retryAtMs: queue.nowMs + RETRY_EVERY_MS };
  }
}

async function storeAll(queue: WriteQueue, retries: readonly Backlog[]): Promise<void> {
  try {
    await storeRooms(queue, healthyRooms(queue));
    for (const backlog of retries) await storeRooms(queue, [backlog]);
  } catch (error) {
    if (!queue.outage)
      queue.log.error({ err: error }, 'Saving has failed. Play goes on, and it is tried again');
    queue.outage = error as StoreUnavailable;
  }
  keepBounded(queue.backlogs, queue.log);
}

/** Tries to store all that is queued now. Of the rooms that fail by themselves it tries those given. Never rejects. */
export async function flush(queue: WriteQueue, retries = failingRooms): Promise<void> {
  while (queue.flushing) await queue.flushing;
  queue.flushedAtMs = queue.nowMs;
  queue.flushing = storeAll(queue, retries(queue)).finally(() => {
    queue.flushing = null;
    queue.isStalled = false;
  });
  await queue.flushing;
}

/** Call it before reading what a room has stored. Throws StoreUnavailable if the store is still behind. */
export async function flushRoom(queue: WriteQueue, code: string): Promise<void> {
  if (!queue.backlogs.has(code)) return;
  await flush(queue, () => failingRooms(queue).filter((backlog) => backlog.code === code));
  const backlog = queue.backlogs.get(code);
  if (backlog && queue.outage) throw queue.outage;
  if (backlog?.failure) throw new StoreUnavailable(backlog.failure.error);
}

function dueRetries(queue: WriteQueue): Backlog[] {
  const dueAtMs = ({ failure }: Backlog): number => failure?.retryAtMs ?? 0;
  return failingRooms(queue)
    .filter((backlog) => dueAtMs(backlog) <= queue.nowMs)
    .sort((a, b) => dueAtMs(a) - dueAtMs(b))
    .slice(0, RETRIES_AT_ONCE);
}

/** A database that hangs must neither let the queue grow nor go unreported. */
function watchFlush(queue: WriteQueue): void {
  keepBounded(queue.backlogs, queue.log);
  if (queue.isStalled || queue.nowMs - queue.flushedAtMs < STALLED_AFTER_MS) return;
  queue.isStalled = true;
  queue.log.warn({}, STALLED);
}

export function flushIfDue(queue: WriteQueue, nowMs: number): void {
  queue.nowMs = nowMs;
  if (nowMs < queue.dueAtMs) return;
  queue.dueAtMs = nowMs + (queue.outage ? RETRY_EVERY_MS : FLUSH_EVERY_MS);
  if (queue.flushing) watchFlush(queue);
  else void flush(queue, dueRetries);
}

export interface Unsaved {
  /** Their labels. */
  readonly rooms: (string | undefined)[];
  readonly results: number;
  readonly worlds: number;
  readonly cause: string;
}

/** This is for a shutdown. Returns a function that says which of the rooms that wait now are still not stored. */
export function watchUnsaved(queue: WriteQueue): () => Unsaved | undefined {
  const waiting = new Set(queue.backlogs.values());
  for (const backlog of waiting) backlog.onStored = () => waiting.delete(backlog);
  return () => {
    if (waiting.size === 0) return undefined;
    const cause = failureOf(queue) ?? 'the database did not answer in time';
    const contents = contentsOf([...waiting].flatMap(({ writes }) => writes));
    return { rooms: [...waiting].map(({ label }) => label), ...contents, cause };
  };
}
