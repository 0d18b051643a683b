// Migrates a stored world to the current schema by matching names. Whatever the schema has gained starts at zero.
import { BadInput } from './bad-input.ts';
import { blankRow } from './entities.ts';
import { CELL_ARRAYS, type Cells } from './layer.ts';
import type { LayerSpec, Schema } from './schema.ts';
import { createWorld, type World } from './world.ts';

export function migrateTables(stored: World, world: World): void {
  world.tick = stored.tick;
  for (const table of world.schema.tables) {
    world.tables[table.name] = (stored.tables[table.name] ?? []).map((old) => {
      const row = blankRow(table, old.id);
      for (const { name } of table.fields) row[name] = old[name] ?? 0;
      return row;
    });
  }
}

function migrateCells(stored: World, spec: LayerSpec): Cells | undefined {
  const old = stored.layers[spec.name];
  if (!old) return undefined;
  if (old.spec.tilesPerCell !== spec.tilesPerCell || old.spec.valuesPerCell !== spec.valuesPerCell)
    throw new BadInput(`The stored "${spec.name}" layer has another size than this release gives it.`);
  if (old.spec.type === spec.type) return old.cells;
  const cells = new CELL_ARRAYS[spec.type](old.cells.length);
  cells.set(old.cells);
  return cells;
}

/** The new world takes over the stored one's cells, without a copy. */
export function migrateWorld(schema: Schema, stored: World): World {
  const world = createWorld({ ...stored, schema }, (spec) => migrateCells(stored, spec));
  migrateTables(stored, world);
  return world;
}
