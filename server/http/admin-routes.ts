// The token is the password of HTTP's Basic scheme, so it travels in a header. A browser adds that to any
// site's form, but forms from other sites are refused by their Origin.
import { timingSafeEqual } from 'node:crypto';
import type { FastifyInstance, FastifyReply } from 'fastify';
import { BadInput } from '../../shared/engine/world/bad-input.ts';
import { confirmationOf, runAdminAction } from '../admin/actions.ts';
import { listSections } from '../admin/lists.ts';
import { adminPage, type Feedback, PAGE_POLICY } from '../admin/page.ts';
import type { Backend } from '../cluster/backend.ts';
import { hashSecret } from '../store/secrets.ts';
import { sendError } from './errors.ts';

export const MIN_TOKEN_LENGTH = 16;
const LISTED_MAPS = 100;

function holdsToken(authorization: string, token: string): boolean {
  const credentials = Buffer.from(/^Basic (\S+)$/i.exec(authorization)?.[1] ?? '', 'base64').toString();
  const password = credentials.slice(credentials.indexOf(':') + 1);
  return timingSafeEqual(Buffer.from(hashSecret(password)), Buffer.from(hashSecret(token)));
}

export function addAdminRoutes(app: FastifyInstance, { registry, store }: Backend, token: string): void {
  async function sendPage(reply: FastifyReply, feedback: Feedback): Promise<FastifyReply> {
    // Rooms and bans can be managed without the database, and the page says that it is away.
    const [maps, lists] = registry.cluster?.failure()
      ? [[], undefined]
      : await Promise.all([store.maps.newest(LISTED_MAPS), listSections(store)]);
    return reply.type('text/html; charset=utf-8').send(adminPage(registry, maps, lists, feedback));
  }

  app.addHook('onRequest', async ({ headers }, reply) => {
    // With no referrer at all, a browser would send the page's own forms with the Origin "null".
    reply.headers({
      'cache-control': 'no-store',
      'content-security-policy': PAGE_POLICY,
      'referrer-policy': 'same-origin',
    });
    if (holdsToken(headers.authorization ?? '', token)) return;
    reply.header('www-authenticate', 'Basic realm="Tumbledown admin", charset="UTF-8"');
    return sendError(reply, 401, 'Give the admin token as the password, with any user name.');
  });
  app.addContentTypeParser(
    'application/x-www-form-urlencoded',
    { parseAs: 'string' },
    (_request, body, done) => done(null, Object.fromEntries(new URLSearchParams(body as string))),
  );

  app.get<{ Querystring: { done?: unknown } }>('/admin', ({ query }, reply) =>
    sendPage(reply, { confirmation: confirmationOf(query.done) }),
  );
  app.post('/admin', async ({ body }, reply) => {
    try {
      return reply.redirect(`admin?done=${await runAdminAction(registry, store, body)}`, 303);
    } catch (error) {
      if (error instanceof BadInput) return sendPage(reply.code(400), { refusal: error.message });
      throw error;
    }
  });
}
