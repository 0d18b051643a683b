// Colyseus's guide to optimising state says that a field's declared type decides its cost. So a trial
// match is played, and each field gets the type that would have carried its changes in the fewest bytes.

import { encode } from '@colyseus/schema';
import { createInputScript } from '../../../server/loadtest/inputs.ts';
import { createRandom } from '../../../shared/engine/math/random.ts';
import { requireMode } from '../../../shared/engine/mode/mode.ts';
import { step } from '../../../shared/engine/world/step.ts';
import { seconds } from '../../../shared/engine/world/units.ts';
import { clearJournal } from '../../../shared/engine/world/world.ts';
import { MODES } from '../../../shared/modes/index.ts';
import { worldFor } from '../netcode/world.ts';

const MAX_TICKS = seconds(300);
/** Other matches reach further than the trial match. A value that still overflows shows as a desync. */
const HEADROOM = 2;
const FIXED_TYPES = [
  { name: 'int8', bytes: 1, limit: 2 ** 7 },
  { name: 'int16', bytes: 2, limit: 2 ** 15 },
  { name: 'int32', bytes: 4, limit: Infinity },
];
const SCRATCH = new Uint8Array(9);

function note(usage, id, value) {
  if (usage.last.get(id) === value) return;
  usage.last.set(id, value);
  usage.changes++;
  usage.variableBytes += encode.number(SCRATCH, value, { offset: 0 });
  usage.reach = Math.max(usage.reach, Math.abs(value));
}

function cheapestType({ changes, variableBytes, reach }) {
  const fixed = FIXED_TYPES.find(({ limit }) => reach * HEADROOM < limit);
  return fixed.bytes * changes < variableBytes ? fixed.name : 'number';
}

/** Returns the types by table, and then by field. */
export function chooseFieldTypes(workload, tables) {
  const mode = requireMode(MODES, workload.mode);
  const world = worldFor(workload, 0);
  const inputScripts = Array.from({ length: workload.players }, (_, seat) =>
    createInputScript(createRandom(seat), mode, world),
  );
  const usages = tables.flatMap(({ name: table, fields }) =>
    fields.map(({ name }) => ({ table, name, last: new Map(), changes: 0, variableBytes: 0, reach: 0 })),
  );
  while (world.tick < MAX_TICKS && !mode.outcome(world)) {
    step(
      mode.rules,
      world,
      inputScripts.map((inputScript, seat) => ({ type: 'input', seat, input: inputScript() })),
    );
    clearJournal(world);
    if (world.tick % 2 !== 0) continue;
    for (const usage of usages)
      for (const row of world.tables[usage.table]) note(usage, row.id, row[usage.name]);
  }
  const types = Object.fromEntries(tables.map(({ name }) => [name, {}]));
  for (const usage of usages) types[usage.table][usage.name] = cheapestType(usage);
  return types;
}
