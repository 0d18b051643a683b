// What rooms have to store waits here, and goes to the database in one batch a few times a second.
// The tick never waits for it. While the database fails, play goes on and the queue stays bounded.
import type { Logger } from './errors.ts';
import type { RoomQueries, RoomWrite } from './rooms.ts';

const FLUSH_EVERY_MS = 250;
const RETRY_EVERY_MS = 2000;
export const MAX_QUEUED_BYTES = 32 * 2 ** 20;
/** What a write costs besides its bytes. */
const WRITE_BYTES = 256;

export interface WriteQueue {
  readonly store: RoomQueries;
  readonly log: Logger;
  pending: RoomWrite[];
  /** The rooms' records, by code. Each is read when a batch leaves, so that it agrees with the writes before it. */
  readonly records: Map<string, () => RoomWrite>;
  /** Called when all that is queued now has been stored. */
  onStored: (() => void)[];
  flushing: Promise<void> | null;
  dueAtMs: number;
  /** Why saving fails, while it does. */
  failure: string | null;
  /** Counts the times that recordings were given up for lack of space. Each then starts anew. */
  generation: number;
}

export function createWriteQueue(store: RoomQueries, log: Logger): WriteQueue {
  return {
    store,
    log,
    pending: [],
    records: new Map(),
    onStored: [],
    flushing: null,
    dueAtMs: 0,
    failure: null,
    generation: 0,
  };
}

const sizeOf = (write: RoomWrite): number => WRITE_BYTES + ('bytes' in write ? write.bytes.length : 0);

/** Drops what a later checkpoint makes needless. */
function withoutSuperseded(pending: readonly RoomWrite[]): RoomWrite[] {
  const latest = new Map(
    pending.flatMap((write) => (write.type === 'checkpoint' ? [[write.match, write]] : [])),
  );
  return pending.filter((write) => {
    const checkpoint = 'match' in write ? latest.get(write.match) : undefined;
    if (write.type === 'checkpoint') return write === checkpoint;
    return !(write.type === 'segment' && checkpoint?.isPersistent && write.to <= checkpoint.tick);
  });
}

/** Replays are dropped first. Results and saved worlds are kept for as long as anything fits. */
function keepBounded(queue: WriteQueue): void {
  queue.pending = withoutSuperseded(queue.pending);
  const total = (): number => queue.pending.reduce((sum, write) => sum + sizeOf(write), 0);
  if (total() <= MAX_QUEUED_BYTES) return;
  queue.generation++;
  queue.log.error({}, 'Saving has failed for too long, and the waiting replays are given up');
  queue.pending = queue.pending.flatMap((write): RoomWrite[] => {
    if (write.type === 'finish') return [{ ...write, replay: null }];
    return 'isPersistent' in write && !write.isPersistent ? [] : [write];
  });
  for (let excess = total() - MAX_QUEUED_BYTES; excess > 0; )
    excess -= sizeOf(queue.pending.shift() as RoomWrite);
}

async function storeBatch(queue: WriteQueue): Promise<void> {
  const { pending, onStored } = queue;
  const records = [...queue.records];
  Object.assign(queue, { pending: [], onStored: [] });
  queue.records.clear();
  try {
    if (pending.length + records.length > 0)
      await queue.store.apply([...pending, ...records.map(([, read]) => read())]);
  } catch (error) {
    if (!queue.failure)
      queue.log.error({ err: error }, 'Saving has failed. Play goes on, and it is tried again');
    queue.failure = (error as Error).message;
    queue.pending = [...pending, ...queue.pending];
    queue.onStored = [...onStored, ...queue.onStored];
    for (const [code, read] of records) if (!queue.records.has(code)) queue.records.set(code, read);
    keepBounded(queue);
    return;
  }
  if (queue.failure) queue.log.info({}, 'Saving works again');
  queue.failure = null;
  for (const call of onStored) call();
}

/** Tries to store all that is queued now. Never rejects: `failure` says how it went. */
export async function flush(queue: WriteQueue): Promise<void> {
  while (queue.flushing) await queue.flushing;
  queue.flushing = storeBatch(queue).finally(() => {
    queue.flushing = null;
  });
  await queue.flushing;
}

export function flushIfDue(queue: WriteQueue, nowMs: number): void {
  if (nowMs < queue.dueAtMs) return;
  queue.dueAtMs = nowMs + (queue.failure ? RETRY_EVERY_MS : FLUSH_EVERY_MS);
  // A database that hangs must not let the queue grow either.
  if (queue.flushing) keepBounded(queue);
  else void flush(queue);
}
