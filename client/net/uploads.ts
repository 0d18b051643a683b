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
  maps: v.array(UPLOADED_MAP),
  warnings: v.optional(v.array(v.string())),
});

export type UploadedMap = v.InferOutput<typeof UPLOADED_MAP>;
export type Upload = v.InferOutput<typeof UPLOAD>;

/** This tab's last upload, so that its levels are still offered after a match or a reload. */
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
  return { ...(await postFile<Omit<Upload, 'fileName'>>(file, 'maps')), fileName: file.name };
}

const MAX_KNOWN_MAPS = 100;

/** The published maps that were made or played in this browser, latest first. */
export const knownMaps = defineStored({
  name: 'maps',
  version: 1,
  schema: v.array(UPLOADED_MAP),
  fallback: [],
});

export function rememberMap(map: UploadedMap): void {
  knownMaps.set([map, ...knownMaps.get().filter(({ id }) => id !== map.id)].slice(0, MAX_KNOWN_MAPS));
}
