import type { FastifyInstance } from 'fastify';
import * as v from 'valibot';
import { writeReplay } from '../../shared/engine/replay/format.ts';
import { GUEST_SECRET } from '../rooms/client-messages.ts';
import type { MatchQueries } from '../store/matches.ts';
import { hashSecret } from '../store/secrets.ts';
import { sendError } from './errors.ts';

/** Nothing lists replays: each is reached by its unguessable id, or through the secret of someone who played in it. */
export function addReplayRoutes(app: FastifyInstance, matches: MatchQueries): void {
  app.get<{ Params: { id: string } }>('/api/replays/:id', async (request, reply) => {
    const { id } = request.params;
    const stored = /^\w+$/.test(id) ? await matches.replay(id) : undefined;
    if (!stored) return sendError(reply, 404, 'There is no such replay. Old ones make way for new ones.');
    return reply
      .type('application/octet-stream')
      .header('content-disposition', 'attachment; filename="match.tumbledown"')
      .header('cache-control', 'private, max-age=31536000, immutable')
      .send(Buffer.from(writeReplay(stored.info, stored.segments).buffer));
  });

  app.get('/api/records', async (request, reply) => {
    const secret = request.headers['x-guest'];
    if (!v.is(GUEST_SECRET, secret))
      return sendError(reply, 400, "Send the guest's secret in the X-Guest header.");
    const guest = hashSecret(secret);
    reply.header('cache-control', 'no-store');
    return { history: await matches.history(guest), bestTimes: await matches.bestTimes(guest) };
  });
}
