import type { FastifyInstance, FastifyRequest } from 'fastify';
import { sendError } from './errors.ts';

/** Browsers always send an Origin, and other programs need not: it is only another site's page that is kept out. */
function isOwnOrigin({ headers: { origin }, host }: FastifyRequest, ownUrls: readonly string[]): boolean {
  if (origin === undefined) return true;
  if (!URL.canParse(origin)) return false;
  const page = new URL(origin);
  return page.host === host.toLowerCase() || ownUrls.some((url) => page.origin === new URL(url).origin);
}

export function refuseForeignOrigins(app: FastifyInstance, ownUrls: () => string[]): void {
  app.addHook('onRequest', async (request, reply) => {
    if (request.ws && request.routeOptions.url !== '/ws')
      return sendError(reply, 404, 'The WebSocket is at /ws.');
    if ((request.ws || request.method !== 'GET') && !isOwnOrigin(request, ownUrls())) {
      return sendError(
        reply,
        403,
        'The request came from a page on another site. Behind a proxy, set --public-url.',
      );
    }
  });
}
