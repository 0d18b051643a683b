import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { pack, unpack } from '../../shared/engine/net/codec/msgpack.ts';
import { applyDiff, createSnapshotReader } from '../../shared/engine/net/snapshot-reader.ts';
import {
  collectEvents,
  createSnapshotWriter,
  diffFor,
  keyframeFor,
  takeSnapshot,
} from '../../shared/engine/net/snapshot-writer.ts';
import { loadSave, saveWorld } from '../../shared/engine/replay/save.ts';
import { step } from '../../shared/engine/world/step.ts';
import { cloneWorld, saveHash } from '../../shared/engine/world/world.ts';
import { firstDifference } from '../support/compare.ts';
import { worldOf } from '../support/worlds.ts';
import { createCommands } from './modes.ts';
import { SCENARIOS } from './scenarios.ts';

const SEED = fc.integer({ min: 0, max: 2 ** 32 - 1 });
const RUNS = { seed: 1, numRuns: 3, endOnFailure: true };
const overTheWire = (message) => unpack(Uint8Array.from(pack(message)));

describe.each(SCENARIOS)('$title', (scenario) => {
  const { rules } = scenario.mode;

  test("a keyframe plus diffs equals the server's world", { tags: 'slow' }, () => {
    const property = fc.property(
      SEED,
      fc.integer({ min: 1, max: 100 }),
      fc.integer({ min: 1, max: 4 }),
      (seed, joinsAt, every) => {
        const world = worldOf(scenario.mode, { ...scenario, seed });
        const commands = createCommands(scenario, world, seed);
        const snapshots = createSnapshotWriter(rules, world, 1, 0);
        const held = new Set();
        let reader;
        while (world.tick < 500) {
          step(rules, world, commands());
          collectEvents(snapshots);
          if (world.tick % every !== 0) continue;
          const { events } = snapshots;
          const areas = rules.areasOfInterest?.(world, 0) ?? [];
          takeSnapshot(snapshots, world.tick, []);
          if (reader) {
            expect(applyDiff(reader, overTheWire(diffFor(snapshots, held, areas)))).toBe(true);
            expect(reader.world.events).toEqual(events);
            expect(firstDifference(snapshots.view, world, reader.world)).toBeUndefined();
          } else if (world.tick >= joinsAt)
            reader = createSnapshotReader(overTheWire(keyframeFor(snapshots, held, areas)));
        }
        expect(reader.world.tick).toBeGreaterThan(490);
      },
    );
    fc.assert(property, RUNS);
  });

  test('save, restore and continue gives the same hashes', { tags: 'slow' }, () => {
    const property = fc.property(SEED, fc.integer({ min: 1, max: 400 }), (seed, savedAt) => {
      const world = worldOf(scenario.mode, { ...scenario, seed });
      const commands = createCommands(scenario, world, seed);
      while (world.tick < savedAt) step(rules, world, commands());
      const restored = loadSave(saveWorld(rules, world), () => rules).world;
      for (let tick = 1; tick <= 180; tick++) {
        const next = commands();
        step(rules, world, next);
        step(rules, restored, next);
        if (tick % 30 === 0) expect(saveHash(restored)).toBe(saveHash(world));
      }
      expect(firstDifference(world.schema, world, restored)).toBeUndefined();
    });
    fc.assert(property, RUNS);
  });

  test('fields stay declared 32-bit integers, bots only look, and predicted laws write only predicted state', () => {
    const world = worldOf(scenario.mode, scenario);
    const commands = createCommands(scenario, world, 1);
    while (world.tick < 600) {
      const before = world.tick % 25 === 1 && cloneWorld(world);
      const next = commands();
      if (before) {
        expect(firstDifference(world.schema, before, world)).toBeUndefined();
        const predicted = cloneWorld(world);
        step(rules, predicted, next, 'replica');
        expect(
          firstDifference(world.schema, before, predicted, (part) => part.visibility !== 'predicted'),
        ).toBeUndefined();
      }
      step(rules, world, next);
      for (const { name, fields } of world.schema.tables) {
        const isSound = (row) =>
          Object.keys(row).length === fields.length + 1 &&
          Object.values(row).every((value) => Object.is(value, value | 0));
        const unsound = world.tables[name].find((row) => !isSound(row));
        if (unsound)
          expect.fail(
            `${name} at tick ${world.tick}: ${Object.entries(unsound).map(([key, value]) => `${key}=${Object.is(value, -0) ? '-0' : value}`)}`,
          );
      }
    }
  });
});
