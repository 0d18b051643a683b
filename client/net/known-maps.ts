// The published maps that were made or played in this browser. A server keeps no list of them.
import * as v from 'valibot';
import { defineStored } from '../storage.ts';
import { UPLOADED_MAP, type UploadedMap } from './uploads.ts';

const MAX_KNOWN_MAPS = 100;

/** The latest first. */
export const knownMaps = defineStored({
  name: 'maps',
  version: 1,
  schema: v.array(UPLOADED_MAP),
  fallback: [],
});

export function rememberMap(map: UploadedMap): void {
  knownMaps.set([map, ...knownMaps.get().filter(({ id }) => id !== map.id)].slice(0, MAX_KNOWN_MAPS));
}
