// Both ends keep the same short history of every field, and guess its next value by continuing it.
// Only the error of that guess is sent, so rest and free flight cost next to nothing. It knows no physics.
import { blankRow } from '../../world/entities.ts';
import type { Order, TableSpec } from '../../world/schema.ts';
import type { Row } from '../../world/world.ts';
import {
  Malformed,
  type Reader,
  readByte,
  readInt,
  readItem,
  readUint,
  type Writer,
  writeByte,
  writeInt,
  writeUint,
} from './bytes.ts';

const MAX_ROWS = 16384;
/** A field's history is its value, its last change, and the last change of that. */
const DEPTH = 3;

interface Track {
  readonly id: number;
  readonly history: Int32Array;
  /** Its first values are a jump from zero, which is no motion to continue. */
  isNew: boolean;
}

interface TableTracks {
  readonly spec: TableSpec;
  tracks: Track[];
}

export type Baseline = readonly TableTracks[];
type Tables = Record<string, Row[]>;

function createTrack(spec: TableSpec, id: number, isNew: boolean): Track {
  return { id, history: new Int32Array(spec.fields.length * DEPTH), isNew };
}

export function createBaseline(specs: readonly TableSpec[], tables: Tables = {}): Baseline {
  return specs.map((spec) => ({
    spec,
    tracks: (tables[spec.name] ?? []).map((row) => {
      const track = createTrack(spec, row.id, false);
      spec.fields.forEach(({ name }, field) => {
        track.history[field * DEPTH] = row[name];
      });
      return track;
    }),
  }));
}

function guess({ history }: Track, field: number, order: Order): number {
  const at = field * DEPTH;
  return history[at] + (order > 0 ? history[at + 1] : 0) + (order > 1 ? history[at + 2] : 0);
}

function remember({ history, isNew }: Track, field: number, value: number): void {
  const at = field * DEPTH;
  const change = isNew ? 0 : value - history[at];
  history[at + 2] = change - history[at + 1];
  history[at + 1] = change;
  history[at] = value;
}

/** Adds the track if it is absent, and removes it if it is there. */
function toggleTrack(table: TableTracks, id: number): void {
  const found = table.tracks.findIndex((track) => track.id >= id);
  const place = found < 0 ? table.tracks.length : found;
  if (table.tracks[place]?.id === id) table.tracks.splice(place, 1);
  else if (table.tracks.length < MAX_ROWS) table.tracks.splice(place, 0, createTrack(table.spec, id, true));
  else throw new Malformed(`A table has more than ${MAX_ROWS} entities.`);
}

/** The ids in one sorted list but not the other. */
function idsThatDiffer(tracks: readonly Track[], rows: readonly Row[]): number[] {
  const ids: number[] = [];
  for (let t = 0, r = 0; t < tracks.length || r < rows.length; ) {
    const before = t < tracks.length ? tracks[t].id : Infinity;
    const now = r < rows.length ? rows[r].id : Infinity;
    if (before !== now) ids.push(Math.min(before, now));
    if (before <= now) t++;
    if (now <= before) r++;
  }
  return ids;
}

function writeArrivalsAndDepartures(writer: Writer, baseline: Baseline, tables: Tables): void {
  const changes = baseline.map(({ spec, tracks }) => idsThatDiffer(tracks, tables[spec.name]));
  writeUint(
    writer,
    changes.reduce((sum, ids) => sum + ids.length, 0),
  );
  changes.forEach((ids, index) => {
    for (const id of ids) {
      writeUint(writer, index);
      writeInt(writer, id);
      toggleTrack(baseline[index], id);
    }
  });
}

/** Writes a bit for each field and an error for each set bit. False if every guess was right. */
function writeErrors(writer: Writer, { fields }: TableSpec, track: Track, row: Row): boolean {
  const maskAt = writer.length;
  for (let field = 0; field < fields.length; field += 8) writeByte(writer, 0);
  const errorsAt = writer.length;
  for (let field = 0; field < fields.length; field++) {
    const value = row[fields[field].name];
    const error = (value - guess(track, field, fields[field].order)) | 0;
    remember(track, field, value);
    if (error === 0) continue;
    writer.bytes[maskAt + (field >> 3)] |= 1 << (field & 7);
    writeInt(writer, error);
  }
  track.isNew = false;
  return writer.length > errorsAt;
}

/** Writes how the tables differ from the baseline's guess, and moves the baseline on to them. */
export function writeTableDiff(writer: Writer, baseline: Baseline, tables: Tables): void {
  writeArrivalsAndDepartures(writer, baseline, tables);
  let rowsOn = 0;
  for (const { spec, tracks } of baseline) {
    const rows = tables[spec.name];
    for (let place = 0; place < rows.length; place++) {
      const rowStart = writer.length;
      writeUint(writer, ++rowsOn);
      if (writeErrors(writer, spec, tracks[place], rows[place])) rowsOn = 0;
      else writer.length = rowStart;
    }
  }
  writeUint(writer, 0);
}

function readErrors(reader: Reader | null, { fields }: TableSpec, track: Track): void {
  const mask: number[] = [];
  for (let field = 0; reader && field < fields.length; field += 8) mask.push(readByte(reader));
  for (let field = 0; field < fields.length; field++) {
    const error = reader && mask[field >> 3] & (1 << (field & 7)) ? readInt(reader) : 0;
    remember(track, field, (guess(track, field, fields[field].order) + error) | 0);
  }
  track.isNew = false;
}

export function readTableDiff(reader: Reader, baseline: Baseline): void {
  const toggles = readUint(reader);
  if (toggles > 2 * MAX_ROWS) throw new Malformed('A diff adds or removes too many entities.');
  for (let i = 0; i < toggles; i++) toggleTrack(readItem(reader, baseline), readInt(reader));
  let rowsOn = readUint(reader);
  for (const { spec, tracks } of baseline) {
    for (const track of tracks) {
      const isSent = rowsOn > 0 && --rowsOn === 0;
      readErrors(isSent ? reader : null, spec, track);
      if (isSent) rowsOn = readUint(reader);
    }
  }
  if (rowsOn > 0) throw new Malformed('A diff changes an entity that does not exist.');
}

/** The whole baseline, history included, so that a newcomer can follow the diffs that everyone gets. */
export function writeBaseline(writer: Writer, baseline: Baseline): void {
  for (const { spec, tracks } of baseline) {
    writeUint(writer, tracks.length);
    for (const { id, history } of tracks) {
      writeInt(writer, id);
      spec.fields.forEach(({ order }, field) => {
        for (let depth = 0; depth <= order; depth++) writeInt(writer, history[field * DEPTH + depth]);
      });
    }
  }
}

export function readBaseline(reader: Reader, specs: readonly TableSpec[]): Baseline {
  return specs.map((spec) => {
    const count = readUint(reader);
    if (count > MAX_ROWS) throw new Malformed(`A table has more than ${MAX_ROWS} entities.`);
    const tracks = Array.from({ length: count }, () => {
      const track = createTrack(spec, readInt(reader), false);
      spec.fields.forEach(({ order }, field) => {
        for (let depth = 0; depth <= order; depth++) track.history[field * DEPTH + depth] = readInt(reader);
      });
      return track;
    });
    return { spec, tracks };
  });
}

export function fillTables(tables: Tables, baseline: Baseline): void {
  for (const { spec, tracks } of baseline) {
    tables[spec.name] = tracks.map(({ id, history }) => {
      const row = blankRow(spec, id);
      for (let field = 0; field < spec.fields.length; field++)
        row[spec.fields[field].name] = history[field * DEPTH];
      return row;
    });
  }
}
