// Serves the page, and keeps other sites from framing it, scripting it or using its API.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import compress from '@fastify/compress';
import helmet from '@fastify/helmet';
import serveStatic from '@fastify/static';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { sendError } from './errors.ts';
import { homeOf, hostOf, withoutDefaultPort } from './proxy-headers.ts';

const SELF = "'self'";

/** Nodes that share no proxy have origins of their own. A policy has no way to name an IPv6 address. */
function connectSources(origins: readonly string[]): string {
  const nameable = origins.filter((origin) => /^[\w:/.-]+$/.test(origin));
  return [SELF, ...nameable.flatMap((origin) => [origin.replace('http', 'ws'), origin])].join(' ');
}

export async function secureHeaders(app: FastifyInstance, nodeOrigins: () => string[]): Promise<void> {
  await app.register(helmet, {
    // The defaults assume HTTPS. On a LAN name over plain HTTP they blank the page, or fill its console.
    strictTransportSecurity: false,
    crossOriginOpenerPolicy: false,
    originAgentCluster: false,
    // These are for browsers that cannot run the page, and would lengthen every answer.
    xDnsPrefetchControl: false,
    xDownloadOptions: false,
    xPermittedCrossDomainPolicies: false,
    xXssProtection: false,
    contentSecurityPolicy: {
      useDefaults: false,
      directives: {
        defaultSrc: [SELF],
        // Lessons and the editor's test run the fire's kernel in the page.
        scriptSrc: [SELF, "'wasm-unsafe-eval'"],
        connectSrc: [() => connectSources(nodeOrigins())],
        imgSrc: [SELF, 'data:', 'blob:'],
        objectSrc: ["'none'"],
        baseUri: ["'none'"],
        formAction: [SELF],
        frameAncestors: [SELF],
      },
    },
  });
}

/** A script, style or font that never changes needs none of these, and together they are often longer than it is. */
const DOCUMENT_HEADERS = [
  'content-security-policy',
  'x-frame-options',
  'etag',
  'last-modified',
  'accept-ranges',
];

/**
 * Chats show a link's picture only if its address is absolute. A room's code follows the `#`, so it never gets here, and
 * every link has the same preview.
 */
function withPreviewAt(page: string, home: string): string {
  const address = home.replace(/["<>&]/g, encodeURIComponent);
  return page.replace(/(?<=property="og:image" content=")\.?\//, () => address);
}

/** Assets have hashed names and never change. The page that names them is checked on every visit. */
export async function servePage(app: FastifyInstance, clientDir: string, publicUrl?: string): Promise<void> {
  // The build has compressed the files. A route with a long answer calls `reply.compress`.
  await app.register(compress, { global: false, globalDecompression: false, encodings: ['gzip'] });
  await app.register(serveStatic, {
    root: clientDir,
    preCompressed: true,
    cacheControl: false,
    setHeaders(reply, path) {
      const isHashed = /[\\/]assets[\\/][^\\/]+$/.test(path);
      reply.header('cache-control', isHashed ? 'public, max-age=31536000, immutable' : 'no-cache');
      if (isHashed && !path.includes('.svg')) for (const name of DOCUMENT_HEADERS) reply.removeHeader(name);
    },
  });
  for (const path of ['/', '/index.html']) {
    app.get(path, async (request, reply) => {
      const page = await readFile(join(clientDir, 'index.html'), 'utf8').catch(() => undefined);
      if (!page) return sendError(reply, 404, 'The page has not been built. Run `npm run build`.');
      reply.type('text/html; charset=utf-8').header('cache-control', 'no-cache');
      reply.compress(withPreviewAt(page, publicUrl ?? homeOf(request)));
      return reply;
    });
  }
}

/** Browsers always send an Origin, and other programs need not: it is only another site's page that is kept out. */
function isOwnOrigin(request: FastifyRequest, ownUrls: readonly string[]): boolean {
  const { origin } = request.headers;
  if (origin === undefined) return true;
  if (!URL.canParse(origin)) return false;
  const page = new URL(origin);
  return (
    withoutDefaultPort(page.host) === hostOf(request) ||
    ownUrls.some((url) => page.origin === new URL(url).origin)
  );
}

export function refuseForeignOrigins(app: FastifyInstance, ownUrls: () => string[]): void {
  app.addHook('onRequest', async (request, reply) => {
    if (request.ws && request.routeOptions.url !== '/ws')
      return sendError(reply, 404, 'The WebSocket is at /ws.');
    if ((request.ws || request.method !== 'GET') && !isOwnOrigin(request, ownUrls())) {
      const message = 'The request came from a page on another site. Behind a proxy, set --public-url.';
      return sendError(reply, 403, message);
    }
  });
}
