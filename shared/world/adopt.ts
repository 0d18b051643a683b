// Carrying a stored world over to the present rules, by name. What they have added since starts at zero.
import { BadInput } from './bad-input.ts';
import { blankRow } from './entities.ts';
import type { Schema } from './schema.ts';
import { createWorld, type World } from './world.ts';

export function adoptTables(stored: World, world: World): void {
  world.tick = stored.tick;
  for (const table of world.schema.tables) {
    world.tables[table.name] = (stored.tables[table.name] ?? []).map((old) => {
      const row = blankRow(table, old.id);
      for (const { name } of table.fields) row[name] = old[name] ?? 0;
      return row;
    });
  }
}

export function adopt(schema: Schema, stored: World): World {
  const world = createWorld({ ...stored, schema });
  for (const { name } of stored.schema.layers) {
    const { cells } = stored.layers[name];
    const layer = world.layers[name];
    if (!layer) continue;
    if (layer.cells.length !== cells.length)
      throw new BadInput(`The stored "${name}" layer has another size than this release gives it.`);
    layer.cells.set(cells);
  }
  adoptTables(stored, world);
  return world;
}
