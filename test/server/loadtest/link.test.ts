// The load tester reads most frames itself, so it must hear exactly what `ws` would.
import { once } from 'node:events';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Sender, WebSocketServer } from 'ws';
import { emptyCounters } from '../../../server/loadtest/counters.ts';
import { createFrameReader } from '../../../server/loadtest/frame-reader.ts';
import { openLink } from '../../../server/loadtest/link.ts';
import { createRandom } from '../../../shared/engine/math/random.ts';

const PAYLOADS = [0, 1, 125, 126, 65_535, 65_536, 3].map((length) =>
  Buffer.from(Array.from({ length }, (_, at) => at + length)),
);
const hex = (bytes) => bytes.toString('hex');

test.each([1, 7, 1000, 200_000])(
  'frames that arrive %i bytes at a time are read whole and in order',
  (size) => {
    const frameOf = (payload, opcode) => Buffer.concat(Sender.frame(payload, { fin: true, opcode }));
    const answer = Buffer.from('HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\n\r\n');
    const ping = frameOf(Buffer.of(1), 9);
    const payloads = PAYLOADS.filter(({ length }) => length < 1000 * size);
    const stream = Buffer.concat([answer, ...payloads.map((payload) => frameOf(payload, 2)), ping]);
    const heard = [];
    const reader = createFrameReader({
      message: (bytes) => heard.push(hex(bytes)),
      other(bytes) {
        if (heard.push({ other: hex(bytes) }) === 1) reader.open();
      },
    });
    const buffer = Buffer.alloc(size);
    for (let at = 0; at < stream.length; at += size)
      reader.read(buffer, stream.copy(buffer, 0, at, at + size));
    expect(heard).toEqual([{ other: hex(answer) }, ...payloads.map(hex), { other: hex(ping) }]);
  },
);

test.each([0, 20])('a link of %i ms hears a greeting, fragments, a ping and a close', async (latencyMs) => {
  const server = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  onTestFinished(() => server.close());
  await once(server, 'listening');
  server.on('connection', (socket) => {
    for (const payload of PAYLOADS) socket.send(payload);
    socket.send(Buffer.of(1), { fin: false });
    socket.send(Buffer.of(2));
    socket.on('message', (bytes) => socket.send(bytes, () => socket.ping()));
    socket.on('pong', () => socket.close());
  });
  const workload = { url: `http://127.0.0.1:${server.address().port}/`, latencyMs, jitterMs: 0, stallMs: 0 };
  const heard = [];
  const link = openLink(
    { workload, counters: emptyCounters(), random: createRandom(1) },
    {
      open() {
        heard.push('open');
        link.send(Buffer.of(7));
      },
      message: (bytes) => heard.push(hex(bytes)),
      close: () => heard.push('close'),
    },
  );
  await vi.waitFor(() => expect(heard.at(-1)).toBe('close'), 60_000);
  expect(heard).toEqual(['open', ...PAYLOADS.map(hex), '0102', '07', 'close']);
});
