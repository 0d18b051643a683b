// Reading and writing maps takes up to seconds, so the server runs these jobs on a worker thread.

import { createHash } from 'node:crypto';
import { transfer } from 'comlink';
import { readMap, writeMap } from '../../shared/engine/maps/format.ts';
import type { GameMap } from '../../shared/engine/maps/map.ts';
import type { Mode } from '../../shared/engine/mode/mode.ts';
import type { StoredMap } from '../store/maps.ts';
import { readMapFile } from './map-file.ts';

const ID_DIGITS = 24;

const encode = (map: GameMap): Uint8Array<ArrayBuffer> => new TextEncoder().encode(writeMap(map));

function toStored({ picture, ...map }: GameMap): StoredMap {
  const file = encode(map);
  const digest = createHash('sha256')
    .update(file)
    .update(picture ?? '')
    .digest('hex');
  return {
    id: digest.slice(0, ID_DIGITS),
    mode: map.mode,
    name: map.name,
    author: map.author,
    file,
    picture,
  };
}

function readUpload(modes: readonly Mode[], bytes: Uint8Array): StoredMap[] {
  const maps = readMapFile(modes, bytes).map(toStored);
  const buffers = maps.flatMap(({ file, picture }) => [file.buffer, ...(picture ? [picture.buffer] : [])]);
  return transfer(maps, buffers as ArrayBuffer[]);
}

function convert(modes: readonly Mode[], bytes: Uint8Array): Uint8Array {
  const answer = new TextEncoder().encode(
    JSON.stringify({ files: readMapFile(modes, bytes, 'editing').map(writeMap) }),
  );
  return transfer(answer, [answer.buffer]);
}

function readStored(file: Uint8Array): GameMap {
  return readMap(new TextDecoder().decode(file)).map;
}

function withPicture(file: Uint8Array, picture: Uint8Array): Uint8Array {
  const whole = encode({ ...readStored(file), picture });
  return transfer(whole, [whole.buffer]);
}

export interface MapJobs {
  readUpload(bytes: Uint8Array): StoredMap[];
  convert(bytes: Uint8Array): Uint8Array;
  readStored(file: Uint8Array): GameMap;
  withPicture(file: Uint8Array, picture: Uint8Array): Uint8Array;
}

export function createMapJobs(modes: readonly Mode[]): MapJobs {
  return {
    readUpload: (bytes) => readUpload(modes, bytes),
    convert: (bytes) => convert(modes, bytes),
    readStored,
    withPicture,
  };
}
