// Proxies differ in how they write a visitor's address and the host's name. This gives each one form.
import { isIP } from 'node:net';
import type { FastifyInstance, FastifyRequest } from 'fastify';

function withoutPort(hop: string): string {
  return isIP(hop) ? hop : hop.replace(/:\d+$/, '').replace(/^\[(.*)\]$/, '$1');
}

/** With its port, each connection would be a new address, and no proxy in a chain would be known as trusted. */
export function dropForwardedPorts(app: FastifyInstance): void {
  app.addHook('onRequest', async ({ raw: { headers } }) => {
    const hops = headers['x-forwarded-for'];
    if (typeof hops !== 'string') return;
    headers['x-forwarded-for'] = hops.replace(/[^\s,]+/g, withoutPort);
  });
}

/** Either is taken as the default, since a proxy that ends TLS may not say which scheme the visitor used. */
export const withoutDefaultPort = (host: string): string => host.replace(/:(80|443)$/, '');

export const hostOf = ({ host }: FastifyRequest): string => withoutDefaultPort(host.toLowerCase());

/** The address of the home page, as the visitor sees it. */
export function homeOf(request: FastifyRequest): string {
  return `${request.host.endsWith(':443') ? 'https' : request.protocol}://${hostOf(request)}/`;
}
