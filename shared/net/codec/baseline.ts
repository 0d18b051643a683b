// The short history of every field, which both ends keep alike, and from which they guess its next value.
import { blankRow } from '../../world/entities.ts';
import type { Order, TableSpec } from '../../world/schema.ts';
import type { Row } from '../../world/world.ts';
import {
  type ByteReader,
  type ByteWriter,
  Malformed,
  readInt,
  readUint,
  writeInt,
  writeUint,
} from './bytes.ts';

const MAX_ROWS = 16384;

/**
 * An entity's track is its id, and then each field's value, last change and last change of that, as far as
 * the field's order goes. A table's tracks lie end to end in order of id, so a snapshot reads memory once through.
 */
export interface TableHistory {
  readonly spec: TableSpec;
  readonly trackLength: number;
  tracks: Int32Array;
}

export type Baseline = readonly TableHistory[];
export type Tables = Record<string, Row[]>;

export function guess(tracks: Int32Array, at: number, order: Order): number {
  return tracks[at] + (order > 0 ? tracks[at + 1] : 0) + (order > 1 ? tracks[at + 2] : 0);
}

/** Moves a field on to its guess plus the error. */
export function advanceField(tracks: Int32Array, at: number, order: Order, error: number): void {
  tracks[at + order] += error;
  if (order > 1) tracks[at + 1] += tracks[at + 2];
  if (order > 0) tracks[at] += tracks[at + 1];
}

export function checkRowCount(count: number): number {
  if (count > MAX_ROWS) throw new Malformed(`A table has more than ${MAX_ROWS} entities.`);
  return count;
}

/** Both lists are in order of id. Those who arrive start at rest. */
export function changeEntities(
  table: TableHistory,
  leaving: readonly number[],
  arriving: readonly Row[],
): void {
  const { spec, tracks: old, trackLength } = table;
  const count = checkRowCount(old.length / trackLength - leaving.length + arriving.length);
  const tracks = new Int32Array(Math.max(0, count) * trackLength);
  let [from, at, left, arrived] = [0, 0, 0, 0];
  while (from < old.length || arrived < arriving.length) {
    if (from < old.length && old[from] === leaving[left]) {
      left++;
      from += trackLength;
    } else if (arrived === arriving.length || (from < old.length && old[from] < arriving[arrived].id)) {
      for (const end = from + trackLength; from < end; ) tracks[at++] = old[from++];
    } else {
      const row = arriving[arrived++];
      tracks[at++] = row.id;
      for (const { name, order } of spec.fields) {
        tracks[at] = row[name];
        at += order + 1;
      }
    }
  }
  if (left < leaving.length) throw new Malformed('A diff removes an entity that does not exist.');
  table.tracks = tracks;
}

export function createBaseline(specs: readonly TableSpec[], tables: Tables = {}): Baseline {
  return specs.map((spec) => {
    const trackLength = spec.fields.reduce((length, { order }) => length + order + 1, 1);
    const table = { spec, trackLength, tracks: new Int32Array(0) };
    changeEntities(table, [], tables[spec.name] ?? []);
    return table;
  });
}

/** All of it, so that a newcomer can follow the diffs that everyone gets. */
export function writeBaseline(writer: ByteWriter, baseline: Baseline): void {
  for (const { tracks, trackLength } of baseline) {
    writeUint(writer, tracks.length / trackLength);
    for (const value of tracks) writeInt(writer, value);
  }
}

export function readBaseline(reader: ByteReader, specs: readonly TableSpec[]): Baseline {
  const baseline = createBaseline(specs);
  for (const table of baseline) {
    table.tracks = new Int32Array(checkRowCount(readUint(reader)) * table.trackLength);
    for (let at = 0; at < table.tracks.length; at++) table.tracks[at] = readInt(reader);
  }
  return baseline;
}

export function fillTables(tables: Tables, baseline: Baseline): void {
  for (const { spec, tracks } of baseline) {
    const rows: Row[] = [];
    for (let at = 0; at < tracks.length; ) {
      const row = blankRow(spec, tracks[at++]);
      for (const { name, order } of spec.fields) {
        row[name] = tracks[at];
        at += order + 1;
      }
      rows.push(row);
    }
    tables[spec.name] = rows;
  }
}
