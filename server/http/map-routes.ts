import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { MAX_FILE_BYTES, MIB } from '../../shared/engine/maps/map.ts';
import { roomsPerAddress, type ServerLimits } from '../rooms/limits.ts';
import { OverLimit } from '../store/errors.ts';
import { storedSize } from '../store/maps.ts';
import type { UploadedMaps } from '../uploads/uploaded-maps.ts';
import { sendError } from './errors.ts';
import { addressOf } from './limits.ts';

/** Bounds the uploads that are arriving or waiting their turn. One address cannot take it all. */
const MAX_PENDING_BYTES = { server: 4 * MAX_FILE_BYTES, address: 2 * MAX_FILE_BYTES };
/** This is for each room that an address may open, so that one address cannot fill the store at a stroke. */
const BYTES_PER_HOUR = 4 * MIB;
const HOUR_MS = 3_600_000;
/** An id names its content, so what it answers never changes. */
const FOREVER = 'public, max-age=31536000, immutable';

const sizeOf = ({ headers }: FastifyRequest): number => Number(headers['content-length'] ?? MAX_FILE_BYTES);
const totalOf = (requests: FastifyRequest[]): number => requests.reduce((sum, each) => sum + sizeOf(each), 0);

/** It replaces the parsers of request bodies, so give it a Fastify context of its own. */
export function addUploadRoute(app: FastifyInstance, uploads: UploadedMaps, limits: ServerLimits): void {
  const pending = new Map<FastifyRequest, string>();
  const bytesThisHour = new Map<string, number>();
  const hours = setInterval(() => bytesThisHour.clear(), HOUR_MS).unref();
  app.addHook('onClose', async () => clearInterval(hours));
  const charge = (address: string, bytes: number): unknown =>
    bytesThisHour.set(address, (bytesThisHour.get(address) ?? 0) + bytes);

  /** Runs before the body is read, so that a refusal costs no memory. */
  async function admit(request: FastifyRequest, reply: FastifyReply): Promise<unknown> {
    if (sizeOf(request) > MAX_FILE_BYTES)
      return sendError(reply, 413, `The file is larger than the limit of ${MAX_FILE_BYTES / MIB} MiB.`);
    if (request.headers['content-type']?.startsWith('multipart/'))
      return sendError(reply, 415, 'Send the file itself as the body, not a form.');
    const address = addressOf(request);
    if ((bytesThisHour.get(address) ?? 0) >= BYTES_PER_HOUR * roomsPerAddress(limits))
      throw new OverLimit(
        'Your address has uploaded too much this hour. The host can raise --max-per-address.',
        'address',
      );
    const others = {
      server: [...pending.keys()],
      address: [...pending.keys()].filter((other) => pending.get(other) === address),
    };
    for (const scope of ['address', 'server'] as const) {
      if (totalOf([request, ...others[scope]]) > MAX_PENDING_BYTES[scope])
        throw new OverLimit('Too many uploads are under way. Try again in a moment.', scope);
    }
    pending.set(request, address);
    // Once its body is whole it counts until it has been read, even if its sender has gone.
    reply.raw.once('close', () => request.body === undefined && pending.delete(request));
  }

  // The content says what a file is, whatever type its sender claims.
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('*', { parseAs: 'buffer' }, (_request, body, done) => done(null, body));
  app.post<{ Body?: Buffer; Querystring: { store?: unknown } }>(
    '/api/maps',
    { bodyLimit: MAX_FILE_BYTES, onRequest: admit },
    async (request, reply) => {
      const { body = new Uint8Array(), query } = request;
      const address = pending.get(request) ?? addressOf(request);
      try {
        if (![undefined, 'true', 'false'].some((flag) => flag === query.store))
          return sendError(reply, 400, 'The flag store is true or false.');
        charge(address, body.length);
        if (query.store === 'false') return reply.type('application/json').send(await uploads.convert(body));
        const maps = await uploads.upload(body);
        // A small file can make large maps.
        const growth = maps.reduce((sum, map) => sum + storedSize(map), -body.length);
        charge(address, Math.max(0, growth));
        return reply
          .code(201)
          .send({ maps: maps.map(({ id, name, mode, author }) => ({ id, name, mode, author })) });
      } finally {
        pending.delete(request);
      }
    },
  );
}

export function addMapRoutes(app: FastifyInstance, uploads: UploadedMaps): void {
  function serve(url: string, read: UploadedMaps['file'], type: string, what: string): void {
    app.get<{ Params: { id: string } }>(url, async ({ params }, reply) => {
      const bytes = await read(params.id);
      if (!bytes) return sendError(reply, 404, `There is no ${what} with this id.`);
      return reply.type(type).header('cache-control', FOREVER).send(bytes);
    });
  }
  serve('/api/maps/:id', uploads.file, 'text/plain; charset=utf-8', 'uploaded map');
  serve('/api/maps/:id/picture', uploads.picture, 'image/png', 'picture for a map');
}
