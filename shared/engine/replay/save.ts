import * as v from 'valibot';
import { pack, unpack } from '../net/codec/msgpack.ts';
import { decodeState, encodeState, STATE } from '../net/codec/state.ts';
import { createBaseline } from '../net/codec/tables.ts';
import { INT32, text, validate } from '../net/codec/validate.ts';
import { BadInput } from '../world/bad-input.ts';
import { migrateWorld } from '../world/migrate.ts';
import { type Rules, schemaOf } from '../world/rules.ts';
import { saveHash, type World, type WorldShape } from '../world/world.ts';

const SAVE_VERSION = 1;
const HEADER = v.object({ format: v.literal('tumbledown-save'), version: INT32 });
const SAVE = v.object({ state: STATE, hash: text(8) });

/** Saves all of a world, including its private state. */
export function saveWorld(rules: Rules, world: World): Uint8Array {
  const baseline = createBaseline(world.schema.tables, world.tables);
  const state = encodeState(world, rules.version, world.schema, baseline, () => true);
  return new Uint8Array(
    pack({ format: 'tumbledown-save', version: SAVE_VERSION, state, hash: saveHash(world) }),
  );
}

export interface LoadedSave {
  readonly world: World;
  readonly rules: Rules;
  /** Whether these are the very rules that saved it, so that recorded commands give the recorded result. */
  readonly isSameRules: boolean;
}

/** `checkShape` can refuse a world before any memory is taken for it. */
export function loadSave(
  bytes: Uint8Array,
  rulesOf: (mode: string) => Rules,
  checkShape?: (shape: WorldShape) => void,
): LoadedSave {
  const file = unpack(bytes);
  if (validate(HEADER, file, 'The save').version > SAVE_VERSION) {
    throw new BadInput('The save comes from a newer release of Tumbledown.');
  }
  const { state, hash } = validate(SAVE, file, 'The save');
  checkShape?.(state);
  const { world } = decodeState(state);
  if (saveHash(world) !== hash)
    throw new BadInput('The save is damaged: its contents do not match its hash.');
  const rules = rulesOf(state.setup.mode);
  if (state.rules > rules.version) throw new BadInput('The save comes from a newer release of Tumbledown.');
  const migrated = migrateWorld(schemaOf(rules), world);
  const isSameRules = state.rules === rules.version;
  if (!isSameRules) rules.migrate?.(world, migrated);
  return { world: migrated, rules, isSameRules };
}
