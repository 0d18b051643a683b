// Reading and writing maps takes up to seconds, so the server runs these jobs on a worker thread.
import { createHash } from 'node:crypto';
import { transfer } from 'comlink';
import { readMap, writeMap } from '../../shared/engine/maps/format.ts';
import type { GameMap } from '../../shared/engine/maps/map.ts';
import type { Mode } from '../../shared/engine/mode/mode.ts';
import type { StoredMap } from '../store/maps.ts';
import { readMapFile } from './map-file.ts';

const ID_DIGITS = 24;

export interface MapJobs {
  readUpload(bytes: Uint8Array): StoredMap[];
  convert(bytes: Uint8Array): Uint8Array;
  readStored(file: Uint8Array): GameMap;
  withPicture(file: Uint8Array, picture: Uint8Array): Uint8Array;
}

const encode = (text: string): Uint8Array<ArrayBuffer> => new TextEncoder().encode(text);
const readStored = (file: Uint8Array): GameMap => readMap(new TextDecoder().decode(file)).map;
/** Moves the bytes to the main thread instead of copying them. */
const moved = (bytes: Uint8Array<ArrayBuffer>): Uint8Array => transfer(bytes, [bytes.buffer]);

function toStored({ picture, ...map }: GameMap): StoredMap {
  const file = encode(writeMap(map));
  const hash = createHash('sha256').update(file);
  if (picture) hash.update(picture);
  const id = hash.digest('hex').slice(0, ID_DIGITS);
  return { id, mode: map.mode, name: map.name, author: map.author, file, picture };
}

export function createMapJobs(modes: readonly Mode[]): MapJobs {
  return {
    readUpload(bytes) {
      const maps = readMapFile(modes, bytes).map(toStored);
      const buffers = maps.flatMap(({ file, picture }) =>
        picture ? [file.buffer, picture.buffer] : [file.buffer],
      );
      return transfer(maps, buffers as ArrayBuffer[]);
    },
    convert(bytes) {
      const files = readMapFile(modes, bytes, 'editing').map(writeMap);
      return moved(encode(JSON.stringify({ files })));
    },
    readStored,
    withPicture: (file, picture) => moved(encode(writeMap({ ...readStored(file), picture }))),
  };
}
