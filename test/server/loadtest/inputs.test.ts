import { expect, test } from 'vitest';
import { createInputScript, createInputSender } from '../../../server/loadtest/inputs.ts';
import { planWorkload } from '../../../server/loadtest/workload.ts';
import { acceptPacket, ackOf, createInputBuffer } from '../../../server/matches/inputs.ts';
import { readClientMessage } from '../../../server/rooms/client-messages.ts';
import { createRandom } from '../../../shared/engine/math/random.ts';
import { requireMode } from '../../../shared/engine/mode/mode.ts';
import { pack } from '../../../shared/engine/net/codec/msgpack.ts';
import { NO_INPUT } from '../../../shared/engine/world/input.ts';
import { step } from '../../../shared/engine/world/step.ts';
import { seconds, TICK_MS } from '../../../shared/engine/world/units.ts';
import { MODES } from '../../../shared/modes/index.ts';
import { worldFor } from '../../bench/netcode/world.ts';

function placesVisited(workload, inputsFor) {
  const mode = requireMode(MODES, workload.mode);
  const world = worldFor(workload, 1);
  const inputScripts = Array.from({ length: workload.players }, (_, seat) => inputsFor(seat, mode, world));
  const posed = mode.rules.kinds.filter(({ pose }) => pose);
  const places = new Set();
  while (world.tick < seconds(6)) {
    step(
      mode.rules,
      world,
      inputScripts.map((inputScript, seat) => ({ type: 'input', seat, input: inputScript() })),
    );
    for (const kind of posed) {
      for (const row of world.tables[kind.name]) {
        const { x, y, owner } = kind.pose(row, world);
        if (owner >= 0) places.add(`${owner} ${Math.round(x)} ${Math.round(y)}`);
      }
    }
  }
  return places.size;
}

test.each(MODES.map(({ rules }) => rules.name))('scripted players move about in %s', async (mode) => {
  const workload = await planWorkload(MODES, { mode, rooms: 1 });
  const busy = placesVisited(workload, (seat, ...where) => createInputScript(createRandom(seat), ...where));
  expect(busy).toBeGreaterThan(1.5 * placesVisited(workload, () => () => NO_INPUT));
});

test('a light client sends valid packets, in time, at the rate of a real one', () => {
  const workload = { latencyMs: 0, jitterMs: 0 };
  const context = { workload, mode: requireMode(MODES, 'archery'), random: createRandom(1) };
  const sender = createInputSender(context, { width: 50, height: 30 }, 1, 0, 0);
  const buffer = createInputBuffer();
  let packets = 0;
  for (let clock = 1; clock <= seconds(20); clock++) {
    if (clock % 2 === 0) sender.noteSnapshot(clock, clock * TICK_MS);
    const packet = sender.nextPacket(clock * TICK_MS + 5);
    if (!packet) continue;
    packets++;
    acceptPacket(buffer, readClientMessage(pack(packet)), clock);
  }
  expect(packets / 20).toBeGreaterThan(17);
  expect(packets / 20).toBeLessThan(21);
  expect(ackOf(buffer, 0, 0).margin).toBeGreaterThanOrEqual(2);
});
