import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { verifyReplay } from '../../../server/matches/replay-files.ts';
import { createReader, createWriter, takeBytes } from '../../../shared/engine/net/codec/bytes.ts';
import { pack, unpack } from '../../../shared/engine/net/codec/msgpack.ts';
import {
  MAX_REPLAY_BYTES,
  readCommands,
  readReplay,
  seal,
  writeCommands,
  writeReplay,
} from '../../../shared/engine/replay/format.ts';
import { createPlayback, seek, stepForward } from '../../../shared/engine/replay/playback.ts';
import { BadInput } from '../../../shared/engine/world/bad-input.ts';
import { cloneWorld } from '../../../shared/engine/world/world.ts';
import { MODES } from '../../../shared/modes/index.ts';
import { RICOCHET } from '../../../shared/modes/ricochet/mode.ts';
import { SCENARIOS } from '../../conformance/scenarios.ts';
import { scratchFile, scratchFolder, tumbledown } from '../../support/cli.ts';
import { firstDifference } from '../../support/compare.ts';
import { createDatabase } from '../../support/database.ts';
import { record } from '../../support/replays.ts';

const SHORT = record(RICOCHET, { map: 'shed' }, 700);

/** Changes a part of a replay, and seals it again so that no checksum notices. */
function forged(change) {
  const { from: _from, segments, ...info } = structuredClone(readReplay(SHORT));
  change(segments, info);
  return writeReplay(seal(info), segments.map(seal));
}

test.each(SCENARIOS)('a replay of $title verifies', (scenario) => {
  expect(
    verifyReplay(
      [scenario.mode],
      readReplay(record(scenario.mode, { ...scenario, players: Math.min(2, scenario.players) }, 400)),
    ),
  ).toEqual({ hashes: 8 });
});

test('seeking, in any order, shows the world as it was', () => {
  const worlds = new Map();
  const playback = createPlayback(
    readReplay(record(RICOCHET, { map: 'shed' }, 3000, (world) => worlds.set(world.tick, cloneWorld(world)))),
  );
  for (const tick of [2999, 5, 1200, 1199, 1201, 2400, 1, 3000]) {
    seek(playback, tick);
    const shown = playback.reader.world;
    expect([shown.tick, firstDifference(shown.schema, worlds.get(tick), shown)]).toEqual([tick, undefined]);
  }
  expect(stepForward(playback)).toBe(false);
  expect(playback.replay.segments.flatMap(({ marks }) => marks)).toContainEqual([
    expect.any(Number),
    'score',
    expect.any(Number),
  ]);
});

describe('a bad replay is refused with the cause', () => {
  const bomb = gzipSync(Buffer.alloc(200 * 2 ** 20), { level: 1 });
  test.each([
    ['another kind of file', () => Buffer.from('{"format":"tumbledown-replay"}'), /not a Tumbledown replay/],
    ['empty', () => new Uint8Array(0), /not a Tumbledown replay/],
    ['truncated', () => SHORT.subarray(0, SHORT.length >> 1), /cut short/],
    ['altered', () => SHORT.with(-9, SHORT.at(-9) ^ 1), /checksum/],
    ['oversized', () => new Uint8Array(MAX_REPLAY_BYTES + 1), /at most 64 MiB/],
    ['newer', () => pack({ ...unpack(SHORT), version: 2 }), /newer release/],
    ['with a gap', () => forged((segments) => segments.splice(1, 1)), /breaks off at tick 300/],
    ['with no end', () => forged((segments) => segments.pop()), /end is missing/],
    [
      'with a save that inflates hugely',
      () => forged((segments) => Object.assign(segments[0], { save: bomb })),
      /inflates to more than/,
    ],
  ])('%s', (_title, bytes, cause) => {
    expect(() => verifyReplay(MODES, readReplay(bytes()))).toThrow(cause);
  });

  test('whatever is changed behind the checksums', { tags: 'slow' }, () => {
    const part = fc.constantFrom(
      (segment) => segment.commands,
      (segment) => segment.diffs[9][2],
      (segment) => segment.keyframe?.state.body ?? [],
    );
    const property = fc.property(fc.nat(2), part, fc.nat(), fc.nat(255), (index, partOf, at, byte) => {
      const file = forged((segments) => {
        const bytes = partOf(segments[index]);
        bytes[at % bytes.length] = byte;
      });
      try {
        verifyReplay(MODES, readReplay(file));
      } catch (error) {
        expect(error).toBeInstanceOf(BadInput);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 60 });
  });
});

test('simulate --record writes a replay that verifies, and a changed input exits with 1', {
  tags: 'slow',
}, async () => {
  const path = join(scratchFolder(), 'match.tumbledown');
  const { stdout } = await tumbledown([
    ...'simulate --mode ricochet --ticks 200 --json --record'.split(' '),
    path,
  ]);
  expect(readReplay(readFileSync(path)).hash).toBe(JSON.parse(stdout).hash);
  expect(await tumbledown(['replay', 'verify', path])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('200 ticks'),
  });
  const file = forged(([, segment]) => {
    const [reader, writer] = [createReader(segment.commands), createWriter()];
    const extra = { type: 'input', seat: 0, input: { buttons: 0, aimX: 99, aimY: 99 } };
    for (let tick = segment.from + 1; tick <= segment.to; tick++)
      writeCommands(writer, [...readCommands(reader), ...(tick === segment.to ? [extra] : [])]);
    segment.commands = takeBytes(writer);
  });
  expect(await tumbledown(['replay', 'verify', scratchFile(file)])).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/at tick 6\d\d/),
  });
  expect(await tumbledown(['replay', 'verify', scratchFile('junk')])).toMatchObject({
    code: 2,
    stderr: 'error: This is not a Tumbledown replay.\n',
  });
});

test("a room's replay holds no token or code, and the database holds no secret", async () => {
  const database = await createDatabase();
  const server = await database.start();
  const guest = 'a-secret-of-the-browser-itself';
  const { room, players } = await server.play({ mode: 'ricochet', bots: 1, options: { seconds: '20' } }, 1, {
    guest,
  });
  await server.settle(() => room.state.result?.replay);
  const { info, segments } = await database.store.matches.replay(room.state.result.replay);
  const file = Buffer.from(writeReplay(info, segments));
  const rows = JSON.stringify([
    await database.driver.query('SELECT * FROM rooms'),
    await database.driver.query('SELECT * FROM guests_matches'),
  ]);
  expect([file.includes('Player'), rows.includes(room.state.result.replay)]).toEqual([true, true]);
  for (const secret of [guest, players[0].session.token])
    expect([file.includes(secret), rows.includes(secret)]).toEqual([false, false]);
  expect(file.includes(room.code)).toBe(false);
});
