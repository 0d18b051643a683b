// What rooms have to store waits here, and goes to the database in one batch a few times a second.
// The tick never waits for it. While the database fails, play goes on and the queue stays bounded.
import type { RoomQueries, RoomWrite } from './rooms.ts';

const FLUSH_EVERY_MS = 250;
const RETRY_EVERY_MS = 2000;
export const MAX_QUEUED_BYTES = 32 * 2 ** 20;
/** What a write costs besides its bytes. */
const WRITE_BYTES = 256;

interface ArchiveLog {
  info(details: object, message: string): void;
  error(details: object, message: string): void;
}

export interface WriteQueue {
  readonly store: RoomQueries;
  readonly log: ArchiveLog;
  pending: RoomWrite[];
  /** By room. They are read when a batch leaves, so that each record agrees with the writes before it. */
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

export function createWriteQueue(store: RoomQueries, log: ArchiveLog): WriteQueue {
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
    return !(write.type === 'segment' && checkpoint?.isVast && write.to <= checkpoint.tick);
  });
}

/** Replays go first. Results and saved worlds are kept for as long as anything fits. */
function keepBounded(writeQueue: WriteQueue): void {
  writeQueue.pending = withoutSuperseded(writeQueue.pending);
  const total = (): number => writeQueue.pending.reduce((sum, write) => sum + sizeOf(write), 0);
  if (total() <= MAX_QUEUED_BYTES) return;
  writeQueue.generation++;
  writeQueue.log.error({}, 'Saving has failed for too long, and the waiting replays are given up');
  writeQueue.pending = writeQueue.pending.flatMap((write): RoomWrite[] => {
    if (write.type === 'finish') return [{ ...write, replay: null }];
    return 'isVast' in write && !write.isVast ? [] : [write];
  });
  for (let excess = total() - MAX_QUEUED_BYTES; excess > 0; )
    excess -= sizeOf(writeQueue.pending.shift() as RoomWrite);
}

async function storeBatch(writeQueue: WriteQueue): Promise<void> {
  const { pending, onStored } = writeQueue;
  const records = [...writeQueue.records];
  Object.assign(writeQueue, { pending: [], onStored: [] });
  writeQueue.records.clear();
  try {
    if (pending.length + records.length > 0)
      await writeQueue.store.apply([...pending, ...records.map(([, read]) => read())]);
  } catch (error) {
    if (!writeQueue.failure)
      writeQueue.log.error({ err: error }, 'Saving has failed. Play goes on, and it is tried again');
    writeQueue.failure = (error as Error).message;
    Object.assign(writeQueue, {
      pending: [...pending, ...writeQueue.pending],
      onStored: [...onStored, ...writeQueue.onStored],
    });
    for (const [code, read] of records) if (!writeQueue.records.has(code)) writeQueue.records.set(code, read);
    keepBounded(writeQueue);
    return;
  }
  if (writeQueue.failure) writeQueue.log.info({}, 'Saving works again');
  writeQueue.failure = null;
  for (const call of onStored) call();
}

/** Tries to store all that is queued now. Never rejects: `trouble` says how it went. */
export async function flush(writeQueue: WriteQueue): Promise<void> {
  while (writeQueue.flushing) await writeQueue.flushing;
  writeQueue.flushing = storeBatch(writeQueue).finally(() => {
    writeQueue.flushing = null;
  });
  await writeQueue.flushing;
}

export function flushIfDue(writeQueue: WriteQueue, nowMs: number): void {
  if (nowMs < writeQueue.dueAtMs) return;
  writeQueue.dueAtMs = nowMs + (writeQueue.failure ? RETRY_EVERY_MS : FLUSH_EVERY_MS);
  // A database that hangs must not let the queue grow either.
  if (writeQueue.flushing) keepBounded(writeQueue);
  else void flush(writeQueue);
}
