// Reading and writing maps takes up to seconds, so the server runs these jobs in another process.
import { createHash } from 'node:crypto';
import { readMap, writeMap } from '../../shared/engine/maps/format.ts';
import { contentHash, type GameMap } from '../../shared/engine/maps/map.ts';
import type { Mode } from '../../shared/engine/mode/mode.ts';
import type { StoredMap } from '../store/maps.ts';
import { type MapFile, memoryForPicture, readMapFile } from './map-file.ts';

const ID_DIGITS = 24;

export interface MapJobs {
  /** Takes a file for `readUpload` or `convert`, and says how much memory its picture will need. */
  open(bytes: Uint8Array): number;
  readUpload(isPartial: boolean): MapFile<StoredMap>;
  convert(isPartial: boolean): Uint8Array;
  readStored(file: Uint8Array): GameMap;
  withPicture(file: Uint8Array, picture: Uint8Array): Uint8Array;
}

const encode = (text: string): Uint8Array => new TextEncoder().encode(text);
const readStored = (file: Uint8Array): GameMap => readMap(new TextDecoder().decode(file)).map;

function toStored({ picture, ...map }: GameMap): StoredMap {
  const file = encode(writeMap(map));
  const hash = createHash('sha256').update(file);
  if (picture) hash.update(picture);
  const id = hash.digest('hex').slice(0, ID_DIGITS);
  return { id, mode: map.mode, name: map.name, author: map.author, content: contentHash(map), file, picture };
}

export function createMapJobs(modes: readonly Mode[]): MapJobs {
  let opened: Uint8Array = new Uint8Array();
  return {
    open(bytes) {
      opened = bytes;
      return memoryForPicture(bytes);
    },
    readUpload(isPartial) {
      const { maps, warnings } = readMapFile(modes, opened, 'play', isPartial);
      return { maps: maps.map(toStored), warnings };
    },
    convert(isPartial) {
      const { maps, warnings } = readMapFile(modes, opened, 'editing', isPartial);
      return encode(JSON.stringify({ files: maps.map(writeMap), warnings }));
    },
    readStored,
    withPicture: (file, picture) => encode(writeMap({ ...readStored(file), picture })),
  };
}
