import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  createReader,
  createWriter,
  Malformed,
  takeBytes,
} from '../../../../shared/engine/net/codec/bytes.ts';
import {
  createRelay,
  readAllInputs,
  readNewInputs,
  relayInput,
  writeAllInputs,
  writeNewInputs,
} from '../../../../shared/engine/net/relay.ts';
import { ALL_BUTTONS, MAX_AIM } from '../../../../shared/engine/world/input.ts';

const AIM = fc.integer({ min: -MAX_AIM, max: MAX_AIM });
const QUEUED = fc.record({
  seat: fc.nat(15),
  ahead: fc.integer({ min: -3, max: 120 }),
  buttons: fc.nat(ALL_BUTTONS),
  aimX: AIM,
  aimY: AIM,
});

function send(relay, relayed, clock) {
  const writer = createWriter();
  if (writeNewInputs(writer, relay, clock)) readNewInputs(createReader(takeBytes(writer)), relayed, clock);
}

test('a reader that starts from a keyframe keeps the same inputs as the writer', () => {
  const follows = (snapshots, joinsAt) => {
    const relay = createRelay();
    let relayed = [];
    snapshots.forEach((queued, index) => {
      const clock = 2 * index - 10;
      for (const { seat, ahead, ...input } of queued)
        relayInput(relay, seat, { ...input, stamp: clock + ahead });
      send(relay, relayed, clock);
      if (index === joinsAt) {
        const writer = createWriter();
        writeAllInputs(writer, relay.sent);
        relayed = readAllInputs(createReader(takeBytes(writer)));
      }
      expect(relayed).toEqual(relay.sent);
    });
  };
  fc.assert(fc.property(fc.array(fc.array(QUEUED)), fc.nat(5), follows), { seed: 1 });
});

test('an input replaces what was relayed from its tick on, and one that has been applied is not sent', () => {
  const [relay, relayed] = [createRelay(), []];
  const queue = (stamp) => relayInput(relay, 0, { stamp, buttons: 1, aimX: 0, aimY: 0 });
  [10, 14, 18, 22].forEach(queue);
  send(relay, relayed, 10);
  queue(16);
  send(relay, relayed, 12);
  expect(relayed[0].map(({ stamp }) => stamp)).toEqual([14, 16]);
});

test('any bytes are either read or called malformed', () => {
  const reads = (bytes) => {
    for (const read of [readAllInputs, (reader) => readNewInputs(reader, [], 0)]) {
      try {
        read(createReader(bytes));
      } catch (error) {
        expect(error).toBeInstanceOf(Malformed);
      }
    }
  };
  fc.assert(fc.property(fc.uint8Array(), reads), { seed: 1 });
});
