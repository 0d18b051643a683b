// Checks a saved world that a visitor has uploaded. Its hash shows only that it is whole, since anyone can compute one.
import { MIB, type Size } from '../../shared/engine/maps/map.ts';
import { type Mode, requireMode } from '../../shared/engine/mode/mode.ts';
import type { LoadedSave } from '../../shared/engine/replay/save.ts';
import { BadInput } from '../../shared/engine/world/bad-input.ts';
import { all, MAX_SEATS, SEAT } from '../../shared/engine/world/entities.ts';
import { CELL_ARRAYS } from '../../shared/engine/world/layer.ts';
import type { Schema } from '../../shared/engine/world/schema.ts';
import { step } from '../../shared/engine/world/step.ts';
import { seconds } from '../../shared/engine/world/units.ts';
import { clearJournal, type World, type WorldShape } from '../../shared/engine/world/world.ts';

export const MAX_INFLATED_BYTES = 128 * MIB;
const MAX_WORLD_BYTES = 96 * MIB;
/** What one field takes in a table that is full. */
const FIELD_BYTES = MIB / 4;
const GZIP_SIGNATURE = [0x1f, 0x8b];
/** This leaves half of a tick's 32 bits to play on in. */
const MAX_TICK = 2 ** 30;
const TRIAL_TICKS = seconds(1);

export function layerBytes({ layers }: Schema, { width, height }: Size): number {
  return layers.reduce((sum, { type, tilesPerCell, valuesPerCell }) => {
    const cells = Math.ceil(width / tilesPerCell) * Math.ceil(height / tilesPerCell);
    return sum + cells * valuesPerCell * new CELL_ARRAYS[type](0).BYTES_PER_ELEMENT;
  }, 0);
}

/** Returns the size that the file's last bytes say it inflates to. Inflating is then held to that. */
export function inflatedSize(file: Uint8Array): number {
  if (file.length === 0) throw new BadInput('The file is empty.');
  if (GZIP_SIGNATURE.some((byte, at) => file[at] !== byte))
    throw new BadInput('This is not a saved world. Use a file that Download gave you, as it came.');
  const size = file.slice(-4).reduceRight((sum, byte) => sum * 256 + byte, 0);
  if (size === 0 || size > MAX_INFLATED_BYTES) throw new BadInput('The save is cut short or damaged.');
  return size;
}

export const memoryToReadWorld = (file: Uint8Array): number => 4 * inflatedSize(file) + MAX_WORLD_BYTES;

/** A save brings its own schema, and so could ask for any amount of memory. */
export function checkShape({ schema, width, height }: WorldShape): void {
  const fields = schema.tables.reduce((sum, table) => sum + table.fields.length, 0);
  if (layerBytes(schema, { width, height }) + fields * FIELD_BYTES > MAX_WORLD_BYTES)
    throw new BadInput(
      `The saved world would take more than the limit of ${MAX_WORLD_BYTES / MIB} MiB in memory.`,
    );
}

function problemOf(mode: Mode, world: World): string | undefined {
  if (world.tick < 0 || world.tick > MAX_TICK) return 'its clock is out of range';
  if (all(world, SEAT).some(({ id }) => id < 0 || id >= MAX_SEATS)) return 'a seat is out of range';
  for (const [name, rows] of Object.entries(world.tables))
    if (rows.some(({ id }, at) => at > 0 && id <= rows[at - 1].id))
      return `its ${name} table is out of order`;
  return mode.worldProblem?.(world);
}

/** It steps the world, so that one which would end its room at once is refused instead. */
export function checkWorld(modes: readonly Mode[], { world, rules }: LoadedSave): void {
  const mode = requireMode(modes, rules.name);
  if (!mode.worldProblem) throw new BadInput(`${mode.title} has no saved worlds.`);
  const problem = problemOf(mode, world);
  if (problem) throw new BadInput(`The saved world is damaged: ${problem}.`);
  try {
    for (let count = 0; count < TRIAL_TICKS; count++) {
      step(rules, world, []);
      clearJournal(world);
    }
  } catch {
    throw new BadInput('The saved world is damaged: it does not run.');
  }
}
