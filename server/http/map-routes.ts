import type { FastifyInstance } from 'fastify';
import { storedSize } from '../store/maps.ts';
import type { UploadedMaps } from '../uploads/uploaded-maps.ts';
import type { PaceDownload } from './downloads.ts';
import { sendError } from './errors.ts';
import { guestIfAny } from './guest.ts';
import type { AddUploadRoute } from './uploads.ts';

/** An id names its content, so what it answers never changes. */
const FOREVER = 'public, max-age=31536000, immutable';

export function addMapUploadRoute(addRoute: AddUploadRoute, uploads: UploadedMaps): void {
  addRoute('/api/maps', async ({ file, charge }, request, reply) => {
    const { store, partial } = request.query as { store?: unknown; partial?: unknown };
    for (const [name, value] of Object.entries({ store, partial })) {
      if (![undefined, 'true', 'false'].some((flag) => flag === value))
        return sendError(reply, 400, `The flag ${name} is true or false.`);
    }
    const isPartial = partial === 'true';
    if (store === 'false') return reply.type('application/json').send(await uploads.convert(file, isPartial));
    const { maps, warnings } = await uploads.upload(file, guestIfAny(request), isPartial);
    // A small file can make large maps.
    const growth = maps.reduce((sum, map) => sum + storedSize(map), -file.length);
    charge(Math.max(0, growth));
    return reply
      .code(201)
      .send({ maps: maps.map(({ id, name, mode, author }) => ({ id, name, mode, author })), warnings });
  });
}

export function addMapRoutes(app: FastifyInstance, uploads: UploadedMaps, pace: PaceDownload): void {
  function serve(url: string, read: UploadedMaps['file'], type: string, what: string): void {
    app.get<{ Params: { id: string } }>(url, async (request, reply) => {
      const bytes = await pace(request, () => read(request.params.id));
      if (!bytes) return sendError(reply, 404, `This server does not have ${what}.`);
      return reply.type(type).header('cache-control', FOREVER).send(bytes);
    });
  }
  serve('/api/maps/:id', uploads.file, 'text/plain; charset=utf-8', 'that map');
  serve('/api/maps/:id/picture', uploads.picture, 'image/png', 'a picture for that map');
}
