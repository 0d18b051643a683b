// What rooms have to store waits here, and goes to the database in one batch a few times a second.
// The tick never waits for it. While the database fails, play goes on and the queue stays bounded.
import type { RoomStore, Write } from '../store/rooms.ts';

const FLUSH_EVERY_MS = 250;
const RETRY_EVERY_MS = 2000;
export const MAX_QUEUED_BYTES = 32 * 2 ** 20;
/** What a write costs besides its bytes. */
const WRITE_BYTES = 256;

interface ArchiveLog {
  info(details: object, message: string): void;
  error(details: object, message: string): void;
}

export interface Archive {
  readonly store: RoomStore;
  readonly log: ArchiveLog;
  queue: Write[];
  /** By room. They are read when a batch leaves, so that each record agrees with the writes before it. */
  readonly records: Map<string, () => Write>;
  /** Called when all that is queued now has been stored. */
  onStored: (() => void)[];
  flushing: Promise<void> | null;
  dueAtMs: number;
  /** Why saving fails, while it does. */
  trouble: string | null;
  /** Counts the times that recordings were given up for lack of space. Each then starts anew. */
  generation: number;
}

export function createArchive(store: RoomStore, log: ArchiveLog): Archive {
  return {
    store,
    log,
    queue: [],
    records: new Map(),
    onStored: [],
    flushing: null,
    dueAtMs: 0,
    trouble: null,
    generation: 0,
  };
}

const sizeOf = (write: Write): number => WRITE_BYTES + ('bytes' in write ? write.bytes.length : 0);

/** Drops what a later checkpoint makes needless. */
function withoutSuperseded(queue: readonly Write[]): Write[] {
  const latest = new Map(
    queue.flatMap((write) => (write.type === 'checkpoint' ? [[write.match, write]] : [])),
  );
  return queue.filter((write) => {
    const checkpoint = 'match' in write ? latest.get(write.match) : undefined;
    if (write.type === 'checkpoint') return write === checkpoint;
    return !(write.type === 'segment' && checkpoint?.isVast && write.to <= checkpoint.tick);
  });
}

/** Replays go first. Results and saved worlds are kept for as long as anything fits. */
function keepBounded(archive: Archive): void {
  archive.queue = withoutSuperseded(archive.queue);
  const total = (): number => archive.queue.reduce((sum, write) => sum + sizeOf(write), 0);
  if (total() <= MAX_QUEUED_BYTES) return;
  archive.generation++;
  archive.log.error({}, 'Saving has failed for too long, and the waiting replays are given up');
  archive.queue = archive.queue.flatMap((write): Write[] => {
    if (write.type === 'finish') return [{ ...write, replay: null }];
    return 'isVast' in write && !write.isVast ? [] : [write];
  });
  for (let excess = total() - MAX_QUEUED_BYTES; excess > 0; )
    excess -= sizeOf(archive.queue.shift() as Write);
}

async function storeBatch(archive: Archive): Promise<void> {
  const { queue, onStored } = archive;
  const records = [...archive.records];
  Object.assign(archive, { queue: [], onStored: [] });
  archive.records.clear();
  try {
    if (queue.length + records.length > 0)
      await archive.store.apply([...queue, ...records.map(([, read]) => read())]);
  } catch (error) {
    if (!archive.trouble)
      archive.log.error({ err: error }, 'Saving has failed. Play goes on, and it is tried again');
    archive.trouble = (error as Error).message;
    Object.assign(archive, {
      queue: [...queue, ...archive.queue],
      onStored: [...onStored, ...archive.onStored],
    });
    for (const [code, read] of records) if (!archive.records.has(code)) archive.records.set(code, read);
    keepBounded(archive);
    return;
  }
  if (archive.trouble) archive.log.info({}, 'Saving works again');
  archive.trouble = null;
  for (const call of onStored) call();
}

/** Tries to store all that is queued now. Never rejects: `trouble` says how it went. */
export async function flush(archive: Archive): Promise<void> {
  while (archive.flushing) await archive.flushing;
  archive.flushing = storeBatch(archive).finally(() => {
    archive.flushing = null;
  });
  await archive.flushing;
}

export function flushIfDue(archive: Archive, nowMs: number): void {
  if (nowMs < archive.dueAtMs) return;
  archive.dueAtMs = nowMs + (archive.trouble ? RETRY_EVERY_MS : FLUSH_EVERY_MS);
  // A database that hangs must not let the queue grow either.
  if (archive.flushing) keepBounded(archive);
  else void flush(archive);
}
