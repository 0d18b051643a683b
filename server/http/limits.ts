// Limits on what arrives before any room sees it. Each grows with a flag, so that none needs one of its own.
import type { Server } from 'node:http';
import rateLimit from '@fastify/rate-limit';
import type { FastifyInstance } from 'fastify';
import { maxSockets } from '../rooms/gate.ts';
import type { ServerLimits } from '../rooms/model.ts';
import { addressOf, normalAddress } from './address.ts';

/** Both are for each socket that an address may have. A browser loads a page over six connections. */
const REQUESTS_PER_MINUTE = 60;
const CONNECTIONS = 8;
/** So that even the lowest limits let pages load. */
const SPARE_CONNECTIONS = 64;

/** TCP connections, including those that never send a request. Behind a proxy, all come from its address. */
export function limitConnections(server: Server, limits: ServerLimits, isBehindProxy: boolean): void {
  const perAddress = SPARE_CONNECTIONS + CONNECTIONS * limits.maxPerAddress;
  server.maxConnections = 2 * (maxSockets(limits) + perAddress);
  if (isBehindProxy) return;
  const open = new Map<string, number>();
  function count(address: string, change: number): number {
    const total = (open.get(address) ?? 0) + change;
    if (total === 0) open.delete(address);
    else open.set(address, total);
    return total;
  }
  server.on('connection', (socket) => {
    const address = normalAddress(socket.remoteAddress);
    socket.once('close', () => count(address, -1));
    if (count(address, 1) > perAddress) socket.destroy();
  });
}

export async function limitRequests(app: FastifyInstance, { maxPerAddress }: ServerLimits): Promise<void> {
  await app.register(rateLimit, {
    max: REQUESTS_PER_MINUTE * maxPerAddress,
    timeWindow: '1 minute',
    keyGenerator: addressOf,
    errorResponseBuilder: (_request, { after }) => ({
      statusCode: 429,
      message: `Too many requests from your address. Try again in ${after}, or raise --max-per-address.`,
    }),
  });
}
