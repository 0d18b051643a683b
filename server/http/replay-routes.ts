import type { FastifyInstance } from 'fastify';
import { writeReplay } from '../../shared/engine/replay/format.ts';
import type { MatchQueries } from '../store/matches.ts';
import type { PaceDownload } from './downloads.ts';
import { sendError } from './errors.ts';
import { guestOf } from './guest.ts';

/** A replay's id cannot be guessed. Only its players are told it, unless one of them lists their run on a leaderboard. */
export function addReplayRoutes(app: FastifyInstance, matches: MatchQueries, pace: PaceDownload): void {
  async function load(id: string): Promise<Uint8Array | undefined> {
    const stored = await matches.replay(id);
    return stored && writeReplay(stored.info, stored.segments);
  }
  app.get<{ Params: { id: string } }>('/api/replays/:id', async (request, reply) => {
    const { id } = request.params;
    const file = /^\w+$/.test(id) ? await pace(request, () => load(id)) : undefined;
    if (!file)
      return sendError(
        reply,
        404,
        'There is no such replay. It may have been erased, or have made way for newer ones.',
      );
    return reply
      .type('application/octet-stream')
      .header('content-disposition', 'attachment; filename="match.tumbledown"')
      .header('cache-control', 'private, max-age=31536000, immutable')
      .send(file);
  });

  app.get('/api/records', async (request, reply) => {
    const guest = guestOf(request);
    reply.header('cache-control', 'no-store');
    return { history: await matches.history(guest), bestTimes: await matches.bestTimes(guest) };
  });
}
