import { hashStep, hashToHex, hashValues } from '../math/hash.ts';
import { blankRow } from './entities.ts';
import { type Cells, chunkAt, createLayer, type Layer } from './layer.ts';
import type { LayerSpec, Schema, TableSpec } from './schema.ts';

/** An entity as copy, hash, diff and save see it: an id, and a 32-bit integer for each declared field. */
export interface Row {
  id: number;
  [field: string]: number;
}

export interface GameEvent {
  readonly name: string;
  readonly tick: number;
  /** What it happened to, such as an entity's id or a cell's index. With the name, this identifies the event. */
  readonly subject: number;
  /** The seat that it concerns, or -1. */
  readonly seat: number;
  /** In tiles, rounded to a terrain pixel. */
  readonly x: number;
  readonly y: number;
  readonly value: number;
}

export type Options = Readonly<Record<string, string>>;

/** What is fixed for a whole match. */
export interface Setup {
  readonly mode: string;
  /** A built-in map's name, or an uploaded one's id. */
  readonly map: string;
  readonly seed: number;
  readonly options: Options;
}

export interface WorldShape {
  readonly setup: Setup;
  readonly schema: Schema;
  /** In tiles. */
  readonly width: number;
  readonly height: number;
}

export interface World extends WorldShape {
  tick: number;
  readonly layers: Record<string, Layer>;
  /** Each table is kept in order of id. */
  readonly tables: Record<string, Row[]>;
  /** What happened in the latest step. */
  events: GameEvent[];
  /** A client of a streamed world holds only these chunks. It is null for a world that has everything. */
  heldChunks: Set<number> | null;
  /** For each table that an old replay lacks, this holds the row of zeros that `only` returns. */
  blanks?: Readonly<Record<string, Row>>;
}

export function createWorld(
  { setup, schema, width, height }: WorldShape,
  cellsOf?: (spec: LayerSpec) => Cells | undefined,
): World {
  return {
    setup,
    schema,
    width,
    height,
    tick: 0,
    layers: Object.fromEntries(
      schema.layers.map((spec) => [spec.name, createLayer(spec, width, height, cellsOf?.(spec))]),
    ),
    tables: Object.fromEntries(schema.tables.map(({ name }) => [name, []])),
    events: [],
    heldChunks: null,
  };
}

export function layerOf(world: World, spec: { readonly name: string }): Layer {
  return world.layers[spec.name];
}

/** Whether a tile is on the map and, on a client, has been sent. Laws treat all else as solid. */
export function isKnown(world: World, x: number, y: number): boolean {
  if (x < 0 || y < 0 || x >= world.width || y >= world.height) return false;
  return world.heldChunks === null || world.heldChunks.has(chunkAt(world, x, y));
}

export function clearJournal(world: World): void {
  for (const { name } of world.schema.layers) {
    const { journal } = world.layers[name];
    if (journal.size > 0) journal.clear();
  }
}

export function copyTables(from: World, to: World): void {
  for (const table of to.schema.tables)
    to.tables[table.name] = from.tables[table.name].map((row) => Object.assign(blankRow(table, row.id), row));
}

/** It reads every cell, so it is too slow to call in a tick. */
export function cloneWorld(world: World): World {
  const copy = createWorld(world);
  copy.tick = world.tick;
  copy.heldChunks = world.heldChunks && new Set(world.heldChunks);
  for (const { name } of world.schema.layers) copy.layers[name].cells.set(world.layers[name].cells);
  copyTables(world, copy);
  return copy;
}

/**
 * Declares working memory that follows from a world's state, such as sleep flags or a back buffer.
 * It is built on first use, so also after loading, and is never hashed, saved or sent.
 */
export function defineScratch<T>(build: (world: World) => T): (world: World) => T {
  const built = new WeakMap<World, T>();
  return (world) => {
    const known = built.get(world);
    if (known !== undefined) return known;
    const scratch = build(world);
    built.set(world, scratch);
    return scratch;
  };
}

export function hashTables(world: World, tables: readonly TableSpec[]): number {
  let hash = hashStep(world.setup.seed, world.tick);
  for (const { name, fields } of tables) {
    hash = hashStep(hash, world.tables[name].length);
    for (const row of world.tables[name]) {
      hash = hashStep(hash, row.id);
      for (const field of fields) hash = hashStep(hash, row[field.name]);
    }
  }
  return hash;
}

/** Covers all state, private too. It reads every cell, so it is computed on demand only. */
export function saveHash(world: World): string {
  let hash = hashTables(world, world.schema.tables);
  for (const { name } of world.schema.layers) hash = hashValues(hash, world.layers[name].cells);
  return hashToHex(hash);
}
