// How a public list is paged: `?page=` counts from 1, and a Link header names the next page while there is one.
import type { FastifyReply } from 'fastify';
import * as v from 'valibot';
import { integer } from '../../shared/engine/net/codec/validate.ts';

const MAX_PAGE = 100_000;

export const wholeNumberParameter = (max: number): v.GenericSchema<string, number> =>
  v.pipe(v.string(), v.digits('it must be a whole number'), v.transform(Number), integer(1, max));

export const PAGE_PARAMETER = v.optional(wholeNumberParameter(MAX_PAGE), '1');

/** Reads one item more than a page holds, to learn whether another page follows. */
export async function readPage<T>(
  reply: FastifyReply,
  page: number,
  size: number,
  read: (offset: number, count: number) => Promise<T[]>,
): Promise<T[]> {
  const items = await read((page - 1) * size, size + 1);
  if (items.length > size) {
    const { pathname, searchParams } = new URL(reply.request.url, 'http://host');
    searchParams.set('page', `${page + 1}`);
    // It is relative, so that it holds under a path prefix.
    reply.header('link', `<${pathname.split('/').at(-1)}?${searchParams}>; rel="next"`);
  }
  return items.slice(0, size);
}
