// Limits on what arrives before any room sees it. Each grows with a flag, so that none needs one of its own.
import type { Server } from 'node:http';
import rateLimit, { normalizeIP } from '@fastify/rate-limit';
import type { FastifyInstance } from 'fastify';
import { maxSockets, type ServerLimits } from '../rooms/limits.ts';

/** Limits and bans go by this form of an address. A home is given a whole IPv6 /64, so that counts as one. */
export function normalAddress(ip: string | undefined): string {
  // A socket that has closed has no address any more.
  const address = normalizeIP(ip ?? '', 64);
  return address.includes(':') ? `${address}/64` : address;
}

export const addressOf = ({ ip }: { readonly ip: string }): string => normalAddress(ip);

/** Both are for each socket that an address may have. A browser loads a page over six connections. */
const REQUESTS_PER_MINUTE = 60;
const CONNECTIONS = 8;
/** So that even the lowest limits let pages load. */
const SPARE_CONNECTIONS = 64;

/** Limits TCP connections, including those that never send a request. Behind a proxy, all come from its address. */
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
