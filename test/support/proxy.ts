import { createServer, request } from 'node:http';
import { connect } from 'node:net';

const PREFIX = '/games/tumbledown';

/**
 * A reverse proxy on loopback that serves the game under a path prefix. Change `link` at any time:
 * `delayMs()` holds each piece of a WebSocket's data back, and `blocksSockets` refuses upgrades.
 */
export async function startProxy(port) {
  const link = { delayMs: () => 0, blocksSockets: false };
  const tunnels = new Set();
  const proxy = createServer((incoming, answer) => {
    if (!incoming.url.startsWith(`${PREFIX}/`)) return answer.writeHead(404).end();
    const { method, headers } = incoming;
    const outgoing = request({
      host: '127.0.0.1',
      port,
      method,
      headers,
      path: incoming.url.slice(PREFIX.length),
    });
    outgoing.on('response', (reply) => reply.pipe(answer.writeHead(reply.statusCode, reply.headers)));
    outgoing.on('error', () => answer.destroy());
    incoming.pipe(outgoing);
  });

  proxy.on('upgrade', (incoming, page) => {
    page.on('error', () => page.destroy());
    if (link.blocksSockets || !incoming.url.startsWith(`${PREFIX}/`))
      return page.end('HTTP/1.1 403 Forbidden\r\n\r\n');
    const server = connect({ host: '127.0.0.1', port, noDelay: true }).on('error', () => page.destroy());
    const tunnel = { isFrozen: false, sockets: [page, server] };
    tunnels.add(tunnel);
    const headers = Object.entries(incoming.headers).map(([name, value]) => `${name}: ${value}\r\n`);
    server.write(`GET ${incoming.url.slice(PREFIX.length)} HTTP/1.1\r\n${headers.join('')}\r\n`);
    for (const [from, to] of [
      [page, server],
      [server, page],
    ]) {
      let inOrder = Promise.resolve();
      const later = (pass) => {
        const due = new Promise((resolve) => setTimeout(resolve, link.delayMs()));
        inOrder = inOrder.then(() => due).then(() => void (tunnel.isFrozen || pass()));
      };
      from.on('data', (bytes) => later(() => to.write(bytes))).on('close', () => later(() => to.end()));
    }
  });

  await new Promise((resolve) => proxy.listen(0, '127.0.0.1', resolve));
  return {
    link,
    url: `http://127.0.0.1:${proxy.address().port}${PREFIX}/`,
    /** The sockets that are open now go silent, and neither end is told. */
    freeze() {
      for (const tunnel of tunnels) tunnel.isFrozen = true;
    },
    close() {
      for (const { sockets } of tunnels) for (const socket of sockets) socket.destroy();
      proxy.closeAllConnections();
      proxy.close();
    },
  };
}
