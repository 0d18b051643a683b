// The least that any server on `ws` can cost: as many packets as ours, all fixed, and no game.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { WebSocketServer } from 'ws';
import { exposeToParent } from '../../../server/threads/child-process.ts';
import { TICKS_PER_SECOND } from '../../../shared/engine/world/units.ts';
import { startTicker, TICKS_PER_SNAPSHOT } from './ticker.ts';

const SNAPSHOT = Buffer.alloc(100);
const PING = Buffer.alloc(1);

const rooms = new Map();
let ticker;
/** The floor that sends in one burst has a single slot and a single clock, so all its rooms send on the same tick. */
let commonClock;

function openRoom(code) {
  const sockets = new Set();
  let ownClock = 0;
  function publish() {
    const clock = commonClock ?? ownClock;
    if (clock % TICKS_PER_SNAPSHOT !== 0) return;
    ticker.meter.begin('sending');
    for (const socket of sockets) {
      socket.send(SNAPSHOT);
      if (clock % TICKS_PER_SECOND === 0) socket.send(PING);
    }
    ticker.meter.begin('other');
  }
  const close = ticker.addRoom({ tick: () => ownClock++, publish });
  rooms.set(code, { sockets, close });
  return rooms.get(code);
}

const server = createServer(async (_request, response) => response.end(await ticker.metrics()));
new WebSocketServer({ server, perMessageDeflate: false }).on('connection', (socket, { url }) => {
  const { sockets, close } = rooms.get(url) ?? openRoom(url);
  sockets.add(socket);
  socket.on('message', () => {});
  socket.on('close', () => {
    sockets.delete(socket);
    if (sockets.size > 0) return;
    close();
    rooms.delete(url);
  });
});

exposeToParent({
  async listen({ sendsInOneBurst }) {
    ticker = sendsInOneBurst ? startTicker(1) : startTicker();
    if (sendsInOneBurst) {
      commonClock = 0;
      ticker.addRoom({ tick: () => commonClock++, publish() {} });
    }
    await once(server.listen(0, '127.0.0.1'), 'listening');
    return `http://127.0.0.1:${server.address().port}/`;
  },
});
