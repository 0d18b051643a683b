// Stores and fetches uploaded maps. The jobs wait in one queue for one child process.
import type { Remote } from 'comlink';
import { type GameMap, MIB } from '../../shared/engine/maps/map.ts';
import { type MemoryBudget, withMemory } from '../memory/budget.ts';
import { OverLimit } from '../store/errors.ts';
import { type MapQueries, type StoredMap, storedSize } from '../store/maps.ts';
import { createProcess, entryPoint } from '../threads/thread.ts';
import { type MapFile, memoryForText, TEXT_COPIES } from './map-file.ts';
import type { MapJobs } from './map-jobs.ts';

const MAX_WAITING_JOBS = 64;
/** After a job of this size the process ends at once, which gives the memory back before the next is admitted. */
const LARGE_JOB_BYTES = 16 * MIB;

export interface UploadedMaps {
  /**
   * Stores every map of the file, or none. If it `isPartial`, bad levels are left out. The `uploader` is the guest who
   * may list those that are new.
   */
  upload(bytes: Uint8Array, uploader?: string, isPartial?: boolean): Promise<MapFile<StoredMap>>;
  /** Stores nothing. The answer is JSON already, since it can be large: `files` has each map in the native format. */
  convert(bytes: Uint8Array, isPartial?: boolean): Promise<Uint8Array>;
  /** Returns the map without its picture. A room that is being recovered `mustWait`, however long the queue. */
  find(id: string, mustWait?: boolean): Promise<GameMap | undefined>;
  /** Returns the whole map, in the native format. */
  file(id: string): Promise<Uint8Array | undefined>;
  picture(id: string): Promise<Uint8Array | undefined>;
  stopIfIdle(): Promise<void>;
  close(): Promise<void>;
}

export function createUploadedMaps(
  store: MapQueries,
  maxStoredBytes: number,
  memory: MemoryBudget,
): UploadedMaps {
  const worker = createProcess<MapJobs>(entryPoint('maps'));
  let last: Promise<unknown> = Promise.resolve();
  let waiting = 0;
  let isClosed = false;
  /** A room's players all ask for its picture at once, and share one copy of it. */
  let shared: { readonly id: string; readonly picture: Promise<Uint8Array | undefined> } | undefined;

  const onWorker: typeof worker.call = (job) =>
    isClosed ? Promise.reject(new OverLimit('The server is shutting down.')) : worker.call(job);

  function runAdmitted<T>(bytes: number, job: (api: Remote<MapJobs>) => Promise<T>): Promise<T> {
    return withMemory(memory, bytes, 'This map', () =>
      onWorker(job).finally(() => bytes > LARGE_JOB_BYTES && worker.stop()),
    );
  }

  /** Only the worker can tell what a file's picture needs, so the file is admitted in two steps. */
  async function readFile<T>(bytes: Uint8Array, read: (api: Remote<MapJobs>) => Promise<T>): Promise<T> {
    const textBytes = memoryForText(bytes);
    const pictureBytes = await withMemory(memory, textBytes, 'This map', () =>
      onWorker((api) => api.open(bytes)),
    );
    try {
      return await runAdmitted(textBytes + pictureBytes, read);
    } catch (error) {
      // The worker still holds a file that was refused.
      if (error instanceof OverLimit) await worker.stop();
      throw error;
    }
  }

  /** Runs one job at a time, so that only one large map is in memory. */
  async function enqueue<T>(job: () => Promise<T>, mustWait = false): Promise<T> {
    if (waiting >= MAX_WAITING_JOBS && !mustWait)
      throw new OverLimit('The server is busy with other maps. Try again in a moment.');
    waiting++;
    const result = last.then(job);
    last = result.catch(() => {}).then(() => waiting--);
    return result;
  }

  async function upload(
    bytes: Uint8Array,
    uploader?: string,
    isPartial = false,
  ): Promise<MapFile<StoredMap>> {
    const { maps, warnings } = await readFile(bytes, (api) => api.readUpload(isPartial));
    const areKnown = await Promise.all(maps.map(({ id }) => store.has(id)));
    const fresh = maps.filter((_, index) => !areKnown[index]);
    if (fresh.length === 0) return { maps, warnings };
    if (fresh.reduce((sum, map) => sum + storedSize(map), await store.totalBytes()) > maxStoredBytes)
      throw new OverLimit("This server's space for uploaded maps is full. Its host can raise --max-disk.");
    await store.add(fresh, uploader);
    return { maps, warnings };
  }

  async function find(id: string): Promise<GameMap | undefined> {
    const stored = await store.file(id);
    return stored && onWorker((api) => api.readStored(stored));
  }

  async function file(id: string): Promise<Uint8Array | undefined> {
    const [stored, png] = await Promise.all([store.file(id), picture(id)]);
    if (!stored || !png) return stored;
    return runAdmitted(TEXT_COPIES * (stored.length + png.length), (api) => api.withPicture(stored, png));
  }

  async function picture(id: string): Promise<Uint8Array | undefined> {
    // An admin may have removed the map since.
    if (!(await store.has(id))) return undefined;
    if (shared?.id !== id) shared = { id, picture: store.picture(id) };
    return shared.picture.catch((error) => {
      shared = undefined;
      throw error;
    });
  }

  return {
    upload: (...given) => enqueue(() => upload(...given)),
    convert: (bytes, isPartial = false) => enqueue(() => readFile(bytes, (api) => api.convert(isPartial))),
    find: (id, mustWait) => enqueue(() => find(id), mustWait),
    file: (id) => enqueue(() => file(id)),
    picture,
    async stopIfIdle() {
      shared = undefined;
      if (waiting === 0) await worker.stopIfIdle();
    },
    close() {
      isClosed = true;
      return worker.stop();
    },
  };
}
