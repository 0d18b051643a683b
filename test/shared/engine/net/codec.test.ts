import fc from 'fast-check';
import { expect, test } from 'vitest';
import { playBots } from '../../../../shared/engine/mode/match.ts';
import {
  createReader,
  createWriter,
  Malformed,
  takeBytes,
} from '../../../../shared/engine/net/codec/bytes.ts';
import { pack, unpack } from '../../../../shared/engine/net/codec/msgpack.ts';
import {
  createBaseline,
  fillTables,
  readTableDiff,
  writeTableDiff,
} from '../../../../shared/engine/net/codec/tables.ts';
import { applyDiff, createSnapshotReader } from '../../../../shared/engine/net/snapshot-reader.ts';
import {
  createSnapshotWriter,
  keyframeFor,
  takeSnapshot,
} from '../../../../shared/engine/net/snapshot-writer.ts';
import { loadSave, saveWorld } from '../../../../shared/engine/replay/save.ts';
import { BadInput } from '../../../../shared/engine/world/bad-input.ts';
import { defineKind, field } from '../../../../shared/engine/world/entities.ts';
import { setCell } from '../../../../shared/engine/world/layer.ts';
import { saveHash } from '../../../../shared/engine/world/world.ts';
import { RICOCHET } from '../../../../shared/modes/ricochet/mode.ts';
import { WILDFIRE } from '../../../../shared/modes/wildfire/mode.ts';
import { worldOf } from '../../../support/worlds.ts';

const loadWorld = (...args) => loadSave(...args).world;

const THING = defineKind('thing', { still: field.shown(0), speed: field.shown(1), place: field.shown(2) });
const { rules } = RICOCHET;

/** Sends each state of a table in turn. Returns what arrived, and each diff's size. */
function send(states) {
  const [ours, theirs] = [createBaseline([THING]), createBaseline([THING])];
  const writer = createWriter();
  return states.map((thing) => {
    writeTableDiff(writer, ours, { thing });
    const bytes = takeBytes(writer);
    const tables = {};
    readTableDiff(createReader(bytes), theirs);
    fillTables(tables, theirs);
    return { rows: tables.thing, size: bytes.length };
  });
}

test('any sequence of 32-bit values arrives exactly, with entities coming and going', () => {
  const row = fc.record(
    { id: fc.integer({ min: 0, max: 6 }), still: fc.integer(), speed: fc.integer(), place: fc.integer() },
    { noNullPrototype: true },
  );
  const table = fc
    .uniqueArray(row, { selector: ({ id }) => id })
    .map((rows) => rows.sort((a, b) => a.id - b.id));
  const property = fc.property(fc.array(table), (states) => {
    expect(send(states).map(({ rows }) => rows)).toEqual(states);
  });
  fc.assert(property, { seed: 1 });
});

test('free flight costs no more than rest', () => {
  const flight = Array.from({ length: 20 }, (_, t) => [
    { id: 0, still: 5, speed: 900 * t, place: 70_000 + 450 * t * t },
  ]);
  const [{ size: emptySize }] = send([[]]);
  expect(
    send(flight)
      .slice(3)
      .map(({ size }) => size),
  ).toEqual(Array(17).fill(emptySize));
});

test('a diff has the bits that the protocol describes', () => {
  const baseline = createBaseline([THING], { thing: [{ id: 3, still: 0, speed: 0, place: 0 }] });
  const writer = createWriter();
  writeTableDiff(writer, baseline, { thing: [{ id: 3, still: 0, speed: -5, place: 0 }] });
  const bits = [...takeBytes(writer)].map((byte) => byte.toString(2).padStart(8, '0')).join('');
  // No turnover; a step of 2; three digits, 01 after the first, and a minus; a step of 2 past the end.
  expect(bits).toBe('00000000 010 011 01 1 010 0000'.replaceAll(' ', ''));
});

test('a row whose fields are out of order is refused, and not sent wrongly', () => {
  expect(() => send([[{ id: 0, speed: 1, still: 2, place: 3 }]])).toThrow('not in their declared order');
});

test('arrays of integers unpack exactly, and only when whole', () => {
  const near = (edge) => fc.integer({ min: edge - 2, max: edge + 2 });
  const edges = [0, -32, 128, -128, 256, -32768, 65536].map(near);
  const property = fc.property(fc.array(fc.oneof(...edges), { maxLength: 17 }), (values) => {
    const bytes = Uint8Array.from(pack(values));
    expect(unpack(bytes)).toEqual(values);
    expect(() => unpack(bytes.subarray(0, -1))).toThrow(Malformed);
    expect(() => unpack(Uint8Array.of(...bytes, 0))).toThrow(Malformed);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test('the journal of a streamed layer has only the chunks that someone is sent', () => {
  const world = worldOf(WILDFIRE);
  const snapshots = createSnapshotWriter(WILDFIRE.rules, world, 1, 0);
  takeSnapshot(snapshots, 0, []);
  keyframeFor(snapshots, new Set(), [{ x: 0, y: 0, width: 1, height: 1 }]);
  const { tiles } = world.layers;
  for (const index of [0, tiles.cells.length - 1]) setCell(tiles, index, tiles.cells[index] + 1);
  expect([...tiles.journal.keys()]).toEqual([0]);
});

function streamed() {
  const world = worldOf(RICOCHET, { map: 'shed' });
  const snapshots = createSnapshotWriter(rules, world, 1, 0);
  takeSnapshot(snapshots, 0, []);
  return { world, snapshots, keyframe: Uint8Array.from(pack(keyframeFor(snapshots, new Set(), []))) };
}

test('the view hash notices a lost change of one cell', () => {
  const { world, snapshots, keyframe } = streamed();
  const [complete, gapped] = [createSnapshotReader(unpack(keyframe)), createSnapshotReader(unpack(keyframe))];
  setCell(world.layers.tiles, 40, 9);
  takeSnapshot(snapshots, 0, []);
  applyDiff(complete, snapshots.diff);
  world.tick = 60;
  takeSnapshot(snapshots, 60, []);
  expect([applyDiff(complete, snapshots.diff), applyDiff(gapped, snapshots.diff)]).toEqual([true, false]);
});

const damaged = (bytes) =>
  fc.array(fc.tuple(fc.nat(bytes.length - 1), fc.nat(255)), { minLength: 1, maxLength: 4 }).map((edits) => {
    const copy = bytes.slice();
    for (const [at, byte] of edits) copy[at] = byte;
    return copy;
  });

function expectOnly(errorClass, decode) {
  try {
    decode();
  } catch (error) {
    expect(error).toBeInstanceOf(errorClass);
  }
}

test('arbitrary bytes never crash the decoder of keyframes and diffs', () => {
  const { keyframe } = streamed();
  const property = fc.property(
    damaged(keyframe),
    fc.uint8Array(),
    fc.uint8Array(),
    (broken, body, receipts) => {
      expectOnly(Malformed, () => createSnapshotReader(unpack(broken)));
      expectOnly(Malformed, () => applyDiff(createSnapshotReader(unpack(keyframe)), [1, 2, body, receipts]));
      expectOnly(Malformed, () => applyDiff(createSnapshotReader(unpack(keyframe)), unpack(body)));
    },
  );
  fc.assert(property, { seed: 1, numRuns: 1500 });
});

test('a damaged save is refused, or else its state is whole', () => {
  const world = worldOf(RICOCHET, { map: 'shed' });
  const save = saveWorld(rules, world);
  const { body } = unpack(save).state;
  const property = fc.property(damaged(save), damaged(Uint8Array.from(body)), (anywhere, brokenBody) => {
    expectOnly(BadInput, () => loadWorld(anywhere, () => rules));
    const file = unpack(save);
    file.state.body = brokenBody;
    expectOnly(BadInput, () => expect(saveHash(loadWorld(pack(file), () => rules))).toBe(saveHash(world)));
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
  expect(() => loadWorld(pack({ ...unpack(save), version: 99 }), () => rules)).toThrow(/newer release/);
});

test('newer rules resume a save, and what they add starts at zero', () => {
  const world = worldOf(RICOCHET);
  playBots(RICOCHET, world, () => 3)();
  const kinds = rules.kinds.map((kind) => ({
    ...kind,
    fields: [{ name: 'spin', ...field.shown() }, ...kind.fields],
  }));
  const loaded = loadWorld(saveWorld(rules, world), () => ({
    ...rules,
    version: 2,
    kinds: [...kinds, THING],
  }));
  expect(loaded.tables.ball).toEqual([{ ...world.tables.ball[0], spin: 0 }]);
  expect(loaded.tables.thing).toEqual([]);
  expect(loaded.layers.tiles.cells).toEqual(world.layers.tiles.cells);
});
