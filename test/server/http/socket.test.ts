import { once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import { WebSocket, WebSocketServer } from 'ws';
import { framedSocket } from '../../../server/http/socket.ts';

test('messages of every length class arrive whole and before the close, and none after it', async () => {
  const payloads = [0, 1, 125, 126, 65535, 65536, 300_000].map((length) =>
    Buffer.from(Array.from({ length }, (_, at) => at * 7 + length)),
  );
  const server = new WebSocketServer({ host: '127.0.0.1', port: 0, perMessageDeflate: false });
  onTestFinished(() => server.close());
  await once(server, 'listening');
  let writtenAfterClose;
  server.on('connection', (socket, request) => {
    const framed = framedSocket(socket, request.socket);
    for (const payload of [...payloads, payloads[1], payloads[1]]) framed.send(payload);
    framed.close(4000, 'left');
    const before = request.socket.bytesWritten;
    framed.send(payloads[2]);
    writtenAfterClose = request.socket.bytesWritten - before;
  });

  const client = new WebSocket(`ws://127.0.0.1:${server.address().port}`);
  const received = [];
  client.on('message', (bytes, isBinary) => received.push(isBinary && bytes.toString('hex')));
  const [code] = await once(client, 'close');
  expect(received).toEqual([...payloads, payloads[1], payloads[1]].map((bytes) => bytes.toString('hex')));
  expect([code, writtenAfterClose]).toEqual([4000, 0]);
});
