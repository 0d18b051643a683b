// Sending map files to the server, and remembering the maps that they became.
import * as v from 'valibot';
import { MAX_FILE_BYTES, MIB } from '../../shared/engine/maps/map.ts';
import { defineStored } from '../storage/stored.ts';
import { callApi } from './api.ts';
import { guestHeader } from './guest.ts';

/** Longer than the server waits for a request, so that a slow upload ends with the server's own message. */
const TIMEOUT_MS = 120_000;

const UPLOADED_MAP = v.object({
  id: v.string(),
  name: v.string(),
  mode: v.string(),
  author: v.string(),
});
const UPLOAD = v.object({
  fileName: v.string(),
  /** The levels of a pack have their `rows`, for their thumbnails. */
  maps: v.array(v.object({ ...UPLOADED_MAP.entries, rows: v.optional(v.array(v.string())) })),
  warnings: v.optional(v.array(v.string())),
});

export type UploadedMap = v.InferOutput<typeof UPLOADED_MAP>;
export type Upload = v.InferOutput<typeof UPLOAD>;

/** This tab's last upload, so that it is still offered after a match or a reload. */
export const lastUpload = defineStored<Upload | null>({
  name: 'upload',
  version: 1,
  schema: UPLOAD,
  fallback: null,
  area: 'sessionStorage',
});

/** Throws an error whose message is fit to show. */
export async function postFile<T>(file: File, route: string): Promise<T> {
  if (file.size > MAX_FILE_BYTES)
    throw new Error(`It is larger than the limit of ${MAX_FILE_BYTES / MIB} MiB.`);
  const body = await file.arrayBuffer().catch(() => {
    throw new Error('It cannot be read. Is it a folder?');
  });
  return callApi(route, {
    method: 'POST',
    headers: { ...guestHeader(), 'content-type': 'application/octet-stream' },
    body,
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
}

export async function uploadMaps(file: File): Promise<Upload> {
  return { ...(await postFile<Omit<Upload, 'fileName'>>(file, 'maps?partial=true')), fileName: file.name };
}

const MAX_PACKS = 6;

/** The files of several levels that were uploaded from this browser, latest first. */
const packs = defineStored({ name: 'packs', version: 1, schema: v.array(UPLOAD), fallback: [] });

export const isPack = ({ maps }: Upload): boolean => maps.length > 1;
export const hasMap = ({ maps }: Upload, mapId: string): boolean => maps.some(({ id }) => id === mapId);

/** Many files are named LEVELS.HL, so only one that also shares a level is another edition of the same. */
const withFirst = (first: Upload, others: readonly Upload[]): Upload[] => [
  first,
  ...others.filter(
    (other) => other.fileName !== first.fileName || !first.maps.some(({ id }) => hasMap(other, id)),
  ),
];

export function rememberUpload(upload: Upload): void {
  lastUpload.set(upload);
  if (isPack(upload)) packs.set(withFirst(upload, packs.get()).slice(0, MAX_PACKS));
}

export function recentUploads(): Upload[] {
  const last = lastUpload.get();
  return last ? withFirst(last, packs.get()) : packs.get();
}

export const packOf = (mapId: string): Upload | undefined =>
  recentUploads().find((upload) => isPack(upload) && hasMap(upload, mapId));

const MAX_KNOWN_MAPS = 100;

/** The published maps that were made or played in this browser, latest first. */
export const knownMaps = defineStored({
  name: 'maps',
  version: 1,
  schema: v.array(UPLOADED_MAP),
  fallback: [],
});

export function rememberMap(map: UploadedMap): void {
  // A pack has a list of its own, and its levels would push all other maps out of this one.
  if (packOf(map.id)) return;
  knownMaps.set([map, ...knownMaps.get().filter(({ id }) => id !== map.id)].slice(0, MAX_KNOWN_MAPS));
}
