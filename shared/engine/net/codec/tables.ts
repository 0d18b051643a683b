// Both ends guess each field's next value by continuing its history. Only the error of that guess is sent,
// so rest and free flight cost next to nothing.
import { blankRow } from '../../world/entities.ts';
import type { Order, TableSpec } from '../../world/schema.ts';
import type { Row } from '../../world/world.ts';
import {
  type Bits,
  type ByteReader,
  type ByteWriter,
  createBits,
  finishBits,
  Malformed,
  readInt,
  readNonzero,
  readPositive,
  readUint,
  writeInt,
  writeNonzero,
  writePositive,
  writeUint,
} from './bytes.ts';

const MAX_ROWS = 16384;

/**
 * An entity's track is its id, and then each field's value, last change and last change of that, as far as
 * the field's order goes. A table's tracks lie end to end in order of id, so a snapshot reads memory once through.
 */
interface TableHistory {
  readonly spec: TableSpec;
  readonly trackLength: number;
  tracks: Int32Array;
}

/** The recent history of every field. Both ends keep the same one, and make their guesses from it. */
export type Baseline = readonly TableHistory[];
type Tables = Record<string, Row[]>;

function guess(tracks: Int32Array, at: number, order: Order): number {
  return tracks[at] + (order > 0 ? tracks[at + 1] : 0) + (order > 1 ? tracks[at + 2] : 0);
}

/** Moves a field on to its guess plus the error. */
function advanceField(tracks: Int32Array, at: number, order: Order, error: number): void {
  tracks[at + order] += error;
  if (order > 1) tracks[at + 1] += tracks[at + 2];
  if (order > 0) tracks[at] += tracks[at + 1];
}

function checkRowCount(count: number): number {
  if (count > MAX_ROWS) throw new Malformed(`A table has more than ${MAX_ROWS} entities.`);
  return count;
}

/** Both lists are in order of id. An arriving entity's history starts at rest. */
function changeEntities(table: TableHistory, leaving: readonly number[], arriving: readonly Row[]): void {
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

/** Writes the whole history, so that a new client can follow the same diffs as everyone else. */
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

function isRowAt(row: Row, { spec: { fields }, tracks }: TableHistory, start: number): boolean {
  let at = start + 1;
  for (const { name, order } of fields) {
    if (row[name] !== tracks[at]) return false;
    at += order + 1;
  }
  return row.id === tracks[start];
}

function rowAt({ spec, tracks }: TableHistory, start: number): Row {
  const row = blankRow(spec, tracks[start]);
  let at = start + 1;
  for (const { name, order } of spec.fields) {
    row[name] = tracks[at];
    at += order + 1;
  }
  return row;
}

/** Most entities are at rest, so a row that has not changed is kept. No row is changed in place. */
export function fillTables(tables: Tables, baseline: Baseline): void {
  for (const table of baseline) {
    const before = tables[table.spec.name] ?? [];
    const rows: Row[] = [];
    for (let at = 0; at < table.tracks.length; at += table.trackLength) {
      const row = before[rows.length];
      rows.push(row && isRowAt(row, table, at) ? row : rowAt(table, at));
    }
    tables[table.spec.name] = rows;
  }
}

function hasSameEntities({ tracks, trackLength }: TableHistory, rows: readonly Row[]): boolean {
  if (tracks.length !== rows.length * trackLength) return false;
  for (let place = 0; place < rows.length; place++)
    if (rows[place].id !== tracks[place * trackLength]) return false;
  return true;
}

function writeSpawnsAndRemovals(writer: ByteWriter, table: TableHistory, rows: readonly Row[]): void {
  const { tracks, trackLength } = table;
  const leaving: number[] = [];
  const arriving: Row[] = [];
  let at = 0;
  for (const row of rows) {
    for (; at < tracks.length && tracks[at] < row.id; at += trackLength) leaving.push(tracks[at]);
    if (at < tracks.length && tracks[at] === row.id) at += trackLength;
    else arriving.push(row);
  }
  for (; at < tracks.length; at += trackLength) leaving.push(tracks[at]);
  writeUint(writer, leaving.length);
  for (const id of leaving) writeInt(writer, id);
  writeUint(writer, arriving.length);
  for (const row of arriving) {
    writeInt(writer, row.id);
    for (const { name } of table.spec.fields) writeInt(writer, row[name]);
  }
  changeEntities(table, leaving, arriving);
}

function readSpawnsAndRemovals(reader: ByteReader, table: TableHistory): void {
  const readList = <Item>(readOne: () => Item): Item[] =>
    Array.from({ length: checkRowCount(readUint(reader)) }, readOne);
  const leaving = readList(() => readInt(reader));
  const arriving = readList(() => {
    const row = blankRow(table.spec, readInt(reader));
    for (const { name } of table.spec.fields) row[name] = readInt(reader);
    return row;
  });
  changeEntities(table, leaving, arriving);
}

/** Takes and returns the number of fields that have gone by since the last error. */
function writeErrors(
  bits: Bits<ByteWriter>,
  table: TableHistory,
  rows: readonly Row[],
  fieldsOn: number,
): number {
  const { tracks } = table;
  const { fields } = table.spec;
  let [at, steps] = [0, fieldsOn];
  for (const row of rows) {
    let field = 0;
    at++;
    // JavaScript engines read a row's values by position in a for-in loop. Reading by name would search for each.
    for (const key in row) {
      const value = row[key];
      if (field === fields.length || key !== fields[field].name) continue;
      const { order } = fields[field++];
      const error = (value - guess(tracks, at, order)) | 0;
      advanceField(tracks, at, order, error);
      at += order + 1;
      steps++;
      if (error === 0) continue;
      writePositive(bits, steps);
      writeNonzero(bits, error);
      steps = 0;
    }
    if (field < fields.length)
      throw new Error(`A ${table.spec.name}'s fields are not in their declared order.`);
  }
  return steps;
}

/** Writes how the tables differ from the baseline's guess, and moves the baseline on to them. */
export function writeTableDiff(writer: ByteWriter, baseline: Baseline, tables: Tables): void {
  for (let index = 0; index < baseline.length; index++) {
    const rows = tables[baseline[index].spec.name];
    if (hasSameEntities(baseline[index], rows)) continue;
    writeUint(writer, index + 1);
    writeSpawnsAndRemovals(writer, baseline[index], rows);
  }
  writeUint(writer, 0);
  const bits = createBits(writer);
  let steps = 0;
  for (const table of baseline) steps = writeErrors(bits, table, tables[table.spec.name], steps);
  // A step to just past the last field ends the list.
  writePositive(bits, steps + 1);
  finishBits(bits);
}

export function readTableDiff(reader: ByteReader, baseline: Baseline): void {
  for (let last = 0, number = readUint(reader); number !== 0; last = number, number = readUint(reader)) {
    if (number <= last || number > baseline.length)
      throw new Malformed("A diff's tables are not its schema's.");
    readSpawnsAndRemovals(reader, baseline[number - 1]);
  }
  const bits = createBits(reader);
  let steps = readPositive(bits);
  for (const { spec, tracks } of baseline) {
    for (let at = 0; at++ < tracks.length; ) {
      for (const { order } of spec.fields) {
        advanceField(tracks, at, order, --steps === 0 ? readNonzero(bits) : 0);
        steps ||= readPositive(bits);
        at += order + 1;
      }
    }
  }
  if (steps > 1) throw new Malformed('A diff changes an entity that does not exist.');
}
