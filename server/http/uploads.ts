// Limits the files that are being uploaded, of whatever kind, before their bodies are read.
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { MAX_FILE_BYTES, MIB } from '../../shared/engine/maps/map.ts';
import { type MemoryBudget, reserveMemory } from '../memory/budget.ts';
import { roomsPerAddress, type ServerLimits } from '../rooms/limits.ts';
import { OverLimit } from '../store/errors.ts';
import { sendError } from './errors.ts';
import { addressOf } from './limits.ts';

/** Bounds the uploads that are arriving or waiting their turn. One address cannot take it all. */
const MAX_PENDING_BYTES = { server: 4 * MAX_FILE_BYTES, address: 2 * MAX_FILE_BYTES };
/** This is for each room that an address may open, so that one address cannot fill the store at a stroke. */
const BYTES_PER_HOUR = 4 * MIB;
const HOUR_MS = 3_600_000;
/** A body is held as it arrives, once it is joined, and on its way to a worker. */
const BODY_COPIES = 3;

interface Upload {
  readonly file: Uint8Array;
  readonly address: string;
  /** Counts more bytes than the file's own against its address. */
  charge(bytes: number): void;
}

/** Adds a POST route whose body is a file. */
export type AddUploadRoute = (
  url: string,
  handle: (upload: Upload, request: FastifyRequest, reply: FastifyReply) => Promise<unknown>,
) => void;

const sizeOf = ({ headers }: FastifyRequest): number => Number(headers['content-length'] ?? MAX_FILE_BYTES);
const totalOf = (requests: FastifyRequest[]): number => requests.reduce((sum, each) => sum + sizeOf(each), 0);

/** It replaces the parsers of request bodies, so give it a Fastify context of its own. */
export function acceptUploads(
  app: FastifyInstance,
  limits: ServerLimits,
  memory: MemoryBudget,
): AddUploadRoute {
  const pending = new Map<FastifyRequest, { address: string; release(): void }>();
  const bytesThisHour = new Map<string, number>();
  const hours = setInterval(() => bytesThisHour.clear(), HOUR_MS).unref();
  app.addHook('onClose', async () => clearInterval(hours));
  const charge = (address: string, bytes: number): unknown =>
    bytesThisHour.set(address, (bytesThisHour.get(address) ?? 0) + bytes);

  function finish(request: FastifyRequest): void {
    pending.get(request)?.release();
    pending.delete(request);
  }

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
      address: [...pending.keys()].filter((other) => pending.get(other)?.address === address),
    };
    for (const scope of ['address', 'server'] as const) {
      if (totalOf([request, ...others[scope]]) > MAX_PENDING_BYTES[scope])
        throw new OverLimit('Too many uploads are under way. Try again in a moment.', scope);
    }
    pending.set(request, {
      address,
      release: reserveMemory(memory, BODY_COPIES * sizeOf(request), 'This upload'),
    });
    // Once its body is whole it counts until it has been read, even if its sender has gone.
    reply.raw.once('close', () => request.body === undefined && finish(request));
  }

  // The content says what a file is, whatever type its sender claims.
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('*', { parseAs: 'buffer' }, (_request, body, done) => done(null, body));
  return (url, handle) =>
    app.post<{ Body?: Buffer }>(
      url,
      { bodyLimit: MAX_FILE_BYTES, onRequest: admit },
      async (request, reply) => {
        const file = request.body ?? new Uint8Array();
        const address = pending.get(request)?.address ?? addressOf(request);
        try {
          charge(address, file.length);
          return await handle({ file, address, charge: (bytes) => charge(address, bytes) }, request, reply);
        } finally {
          finish(request);
        }
      },
    );
}
