// Encodes a whole world together with its schema, for keyframes and for saves.

import * as v from 'valibot';
import { MAX_SIDE_TILES } from '../../maps/map.ts';
import { CELL_ARRAYS, CHUNK_TILES, type Layer } from '../../world/layer.ts';
import { type CellType, type LayerSpec, SCHEMA_NAME, type Schema } from '../../world/schema.ts';
import { createWorld, type Setup, type World, type WorldShape } from '../../world/world.ts';
import type { WorldState } from '../protocol.ts';
import { createReader, createWriter, Malformed, takeBytes } from './bytes.ts';
import { readCells, writeCells } from './cells.ts';
import { type Baseline, fillTables, readBaseline, writeBaseline } from './tables.ts';
import { BYTES, INT32, integer, list, text } from './validate.ts';

const MAX_VALUES = 1 << 26;

const NAME = v.pipe(v.string(), v.regex(SCHEMA_NAME));
const VISIBILITY = v.picklist(['predicted', 'shown', 'private']);

export const SETUP: v.GenericSchema<Setup> = v.object({
  mode: NAME,
  map: text(64),
  seed: integer(0, 0xffffffff),
  options: v.record(NAME, text(64)),
});

const LAYER: v.GenericSchema<LayerSpec> = v.object({
  name: NAME,
  visibility: VISIBILITY,
  type: v.picklist(Object.keys(CELL_ARRAYS) as CellType[]),
  tilesPerCell: integer(1, MAX_SIDE_TILES),
  valuesPerCell: integer(1, MAX_VALUES),
  streamed: v.boolean(),
});

const FIELD = v.object({ name: NAME, visibility: VISIBILITY, order: v.picklist([0, 1, 2]) });

export const STATE = v.object({
  setup: SETUP,
  rules: INT32,
  schema: v.object({
    layers: list(LAYER, 32),
    tables: list(v.object({ name: NAME, fields: list(FIELD, 64) }), 32),
    events: list(v.object({ name: NAME, visibility: v.picklist(['predicted', 'shown']) }), 256),
  }),
  width: integer(1, MAX_SIDE_TILES),
  height: integer(1, MAX_SIDE_TILES),
  tick: INT32,
  body: BYTES,
});

export function layersOf(world: World, schema: Schema = world.schema): Layer[] {
  return schema.layers.map(({ name }) => world.layers[name]);
}

export function encodeState(
  world: World,
  rules: number,
  schema: Schema,
  baseline: Baseline,
  includes: (spec: LayerSpec) => boolean,
): WorldState {
  const writer = createWriter();
  writeBaseline(writer, baseline);
  const parts = layersOf(world, schema).map((layer, index) => ({
    index,
    layer,
    spans: [[0, layer.cells.length] as const],
  }));
  writeCells(
    writer,
    parts.filter(({ layer }) => includes(layer.spec)),
  );
  const { setup, width, height, tick } = world;
  return { setup, rules, schema, width, height, tick, body: takeBytes(writer) };
}

function checkSize({ schema, width, height }: WorldShape): void {
  let values = 0;
  for (const { tilesPerCell, valuesPerCell, streamed } of schema.layers) {
    if (streamed && CHUNK_TILES % tilesPerCell !== 0)
      throw new Malformed('A streamed layer does not fit its chunks.');
    values += Math.ceil(width / tilesPerCell) * Math.ceil(height / tilesPerCell) * valuesPerCell;
  }
  if (values > MAX_VALUES) throw new Malformed(`The world holds more than ${MAX_VALUES} values.`);
}

export function decodeState(state: WorldState): { world: World; baseline: Baseline } {
  checkSize(state);
  const world = createWorld(state);
  const reader = createReader(state.body);
  const baseline = readBaseline(reader, state.schema.tables);
  world.tick = state.tick;
  fillTables(world.tables, baseline);
  readCells(reader, layersOf(world), ({ cells }, start, end, value) => {
    if (end - start === 1) cells[start] = value;
    else if (value !== 0) cells.fill(value, start, end);
  });
  return { world, baseline };
}
