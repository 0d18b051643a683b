// Clients of Colyseus, with our input scripts. As with our own clients, most only count patches. A few decode
// them and check a hash, which shows that Colyseus delivers the whole state.
import { Protocol } from '@colyseus/core';
import { decode, Reflection } from '@colyseus/schema';
import { createClientPool } from '../../../server/loadtest/client-pool.ts';
import { createInputSender } from '../../../server/loadtest/inputs.ts';
import { openLink } from '../../../server/loadtest/link.ts';
import { request } from '../../../server/loadtest/request.ts';
import { exposeToParent } from '../../../server/threads/child-process.ts';
import { pack, unpack } from '../../../shared/engine/net/codec/msgpack.ts';
import { schemaOf } from '../../../shared/engine/world/rules.ts';
import { viewOf } from '../../../shared/engine/world/schema.ts';
import { TICKS_PER_SECOND } from '../../../shared/engine/world/units.ts';
import { MODES } from '../../../shared/modes/index.ts';
import { TICKS_PER_SNAPSHOT } from '../netcode/ticker.ts';
import { hashOf, Message } from './messages.ts';

const INPUT_HEADER = Buffer.of(Protocol.ROOM_DATA, Message.Input);

/** Creating a room reserves a seat, which is kept here until the room's first client takes it. */
const firstSeats = new Map();

async function openRoom({ url }, index) {
  const seat = JSON.parse(await request(url, 'matchmake/create/game', { seed: index + 1 }));
  firstSeats.set(seat.roomId, seat);
  return seat.roomId;
}

async function reserveSeat(url, roomId) {
  const seat = firstSeats.get(roomId);
  firstSeats.delete(roomId);
  return seat ?? JSON.parse(await request(url, `matchmake/joinById/${roomId}`, {}));
}

/** The handshake holds a token and a serializer's name, and then the state's description. */
function decoderFrom(handshake) {
  const at = { offset: 1 };
  for (let texts = 0; texts < 2; texts++) at.offset += 1 + handshake[at.offset];
  const length = decode.number(handshake, at);
  return Reflection.decode(handshake.subarray(0, at.offset + length), at);
}

function isInSync(state, rules) {
  const specs = viewOf(schemaOf(rules)).tables;
  const rowsOf = (name) =>
    [...(state[`${name}Table`] ?? [])]
      .map(([id, entity]) => ({ ...entity.toJSON(), id: Number(id) }))
      .sort((a, b) => a.id - b.id);
  const tables = Object.fromEntries(specs.map(({ name }) => [name, rowsOf(name)]));
  return hashOf(state.clock, tables, specs) === state.hash;
}

function join(roomId, context) {
  const { workload, mode, counters, isReplica } = context;
  let [transport, sender, decoder, hasLeft] = [null, null, null, false];

  function takePatch(bytes) {
    sender?.noteSnapshot(sender.seen + TICKS_PER_SNAPSHOT);
    if (!decoder) return;
    decoder.decode(bytes, { offset: 1 });
    const { state } = decoder;
    if (state.clock % TICKS_PER_SECOND === 0 && (state.clock !== sender.seen || !isInSync(state, mode.rules)))
      counters.desyncs++;
  }

  function message(bytes) {
    if (bytes[0] === Protocol.ROOM_STATE_PATCH) takePatch(bytes);
    else if (bytes[0] === Protocol.JOIN_ROOM) {
      if (isReplica) decoder = decoderFrom(bytes);
      transport.send(Buffer.of(Protocol.JOIN_ROOM));
    } else if (bytes[0] === Protocol.ROOM_STATE) {
      decoder?.decode(bytes, { offset: 1 });
      transport.send(Buffer.of(Protocol.ROOM_DATA, Message.Ready));
    } else if (bytes[0] === Protocol.ROOM_DATA) {
      const [epoch, clock, width, height] = unpack(bytes.subarray(2));
      sender = createInputSender(context, { width, height }, epoch, clock);
    }
  }

  function close() {
    if (!hasLeft) counters.disconnects++;
  }

  reserveSeat(workload.url, roomId).then(({ processId, sessionId }) => {
    transport = openLink(
      context,
      { open() {}, message, close },
      '',
      `${processId}/${roomId}?sessionId=${sessionId}`,
    );
  });

  return {
    frame(nowMs) {
      const packet = sender?.nextPacket(nowMs);
      if (packet) transport.send(Buffer.concat([INPUT_HEADER, pack(packet)]));
      return sender?.seen > 0;
    },
    leave() {
      hasLeft = true;
      transport?.close();
    },
  };
}

exposeToParent(createClientPool(MODES, { openRoom, join }));
