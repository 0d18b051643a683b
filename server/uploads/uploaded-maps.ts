// Stores and fetches uploaded maps. The jobs wait in one queue for one worker thread.
import type { GameMap } from '../../shared/engine/maps/map.ts';
import { OverLimit } from '../store/errors.ts';
import { type MapQueries, type StoredMap, storedSize } from '../store/maps.ts';
import { createThread, entryPoint } from '../threads/thread.ts';
import type { MapJobs } from './map-jobs.ts';

const MAX_WAITING_JOBS = 64;
/** A large picture leaves hundreds of megabytes behind, which ending the thread gives back. */
const IDLE_MS = 30_000;

export interface UploadedMaps {
  /** Stores every map of the file, or none. */
  upload(bytes: Uint8Array): Promise<StoredMap[]>;
  /** Stores nothing. The answer is JSON already, since it can be large: `files` has each map in the native format. */
  convert(bytes: Uint8Array): Promise<Uint8Array>;
  /** Returns the map without its picture. A room that is being recovered `mustWait`, however long the queue. */
  find(id: string, mustWait?: boolean): Promise<GameMap | undefined>;
  /** Returns the whole map, in the native format. */
  file(id: string): Promise<Uint8Array | undefined>;
  picture(id: string): Promise<Uint8Array | undefined>;
  close(): Promise<void>;
}

export function createUploadedMaps(store: MapQueries, maxStoredBytes: number): UploadedMaps {
  const thread = createThread<MapJobs>(entryPoint('maps'));
  let last: Promise<unknown> = Promise.resolve();
  let waiting = 0;
  let isClosed = false;
  const idle = setTimeout(() => waiting === 0 && thread.stop(), IDLE_MS).unref();

  const onThread: typeof thread.call = (job) =>
    isClosed ? Promise.reject(new OverLimit('The server is shutting down.')) : thread.call(job);

  /** Runs one job at a time, so that only one large map is in memory. */
  async function enqueue<T>(job: () => Promise<T>, mustWait = false): Promise<T> {
    if (waiting >= MAX_WAITING_JOBS && !mustWait)
      throw new OverLimit('The server is busy with other maps. Try again in a moment.');
    waiting++;
    const result = last.then(job);
    last = result
      .catch(() => {})
      .then(() => {
        waiting--;
        idle.refresh();
      });
    return result;
  }

  async function upload(bytes: Uint8Array): Promise<StoredMap[]> {
    const maps = await onThread((api) => api.readUpload(bytes));
    const areKnown = await Promise.all(maps.map(({ id }) => store.has(id)));
    const fresh = maps.filter((_, index) => !areKnown[index]);
    if (fresh.length === 0) return maps;
    if (fresh.reduce((sum, map) => sum + storedSize(map), await store.totalBytes()) > maxStoredBytes)
      throw new OverLimit("This server's space for uploaded maps is full. Its host can raise --max-disk.");
    await store.add(fresh);
    return maps;
  }

  async function find(id: string): Promise<GameMap | undefined> {
    const stored = await store.file(id);
    return stored && onThread((api) => api.readStored(stored));
  }

  async function file(id: string): Promise<Uint8Array | undefined> {
    const [stored, picture] = await Promise.all([store.file(id), store.picture(id)]);
    return stored && picture ? onThread((api) => api.withPicture(stored, picture)) : stored;
  }

  return {
    upload: (bytes) => enqueue(() => upload(bytes)),
    convert: (bytes) => enqueue(() => onThread((api) => api.convert(bytes))),
    find: (id, mustWait) => enqueue(() => find(id), mustWait),
    file: (id) => enqueue(() => file(id)),
    picture: store.picture,
    close() {
      isClosed = true;
      clearTimeout(idle);
      return thread.stop();
    },
  };
}
