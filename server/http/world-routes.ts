import type { FastifyInstance } from 'fastify';
import type { Backend } from '../cluster/backend.ts';
import { exportWorld, importWorld } from '../rooms/world-files.ts';
import { sendError } from './errors.ts';
import { describeNewRoom } from './room-routes.ts';
import type { AddUploadRoute } from './uploads.ts';

/** Bringing a running world's save up to date takes seconds. */
const DOWNLOADS_PER_MINUTE = 10;

/** Only a room's members are told the ids of its worlds. */
export function addWorldRoutes(
  app: FastifyInstance,
  addUploadRoute: AddUploadRoute,
  { registry, store }: Backend,
  publicUrl?: string,
): void {
  const config = { rateLimit: { max: DOWNLOADS_PER_MINUTE } };
  app.get<{ Params: { id: string } }>('/api/worlds/:id', { config }, async ({ params: { id } }, reply) => {
    const file = /^\w+$/.test(id) ? await exportWorld(registry.services, id) : undefined;
    if (!file) return sendError(reply, 404, 'There is no such saved world.');
    return reply
      .type('application/octet-stream')
      .header('content-disposition', 'attachment; filename="saved.tumbleworld"')
      .header('cache-control', 'no-store')
      .send(file);
  });
  addUploadRoute('/api/worlds', async ({ file, address }, request, reply) => {
    const created = await importWorld(registry, store.rooms, file, address);
    return reply.code(201).send(describeNewRoom(created, request, publicUrl));
  });
}
