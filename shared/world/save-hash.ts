import { hashStep, hashToHex, hashValues } from '../math/hash.ts';
import type { TableSpec } from './schema.ts';
import type { World } from './world.ts';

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
