import type { FastifyInstance } from 'fastify';
import * as v from 'valibot';
import { MAX_TEXT_LENGTH } from '../../shared/engine/maps/map.ts';
import type { Mode } from '../../shared/engine/mode/mode.ts';
import { text, validate } from '../../shared/engine/net/codec/validate.ts';
import {
  GALLERY_ORDERS,
  GALLERY_PAGE_SIZE,
  type GalleryMap,
  MAX_LISTED_PER_GUEST,
} from '../../shared/engine/net/gallery.ts';
import { BadInput } from '../../shared/engine/world/bad-input.ts';
import type { GalleryQueries, OwnMap } from '../store/gallery.ts';
import { cleanText } from '../text/text.ts';
import { httpError } from './errors.ts';
import { guestIfAny, guestOf } from './guest.ts';
import type { ListGuards } from './list-guards.ts';
import { PAGE_PARAMETER, readPage } from './paging.ts';

const NOT_THE_UPLOADER =
  'Only the guest who first uploaded a map can list it. If this map is yours, change its name and publish it again.';

const LISTING = v.strictObject({ replaces: v.optional(text(64)) });

const querySchema = (modes: readonly Mode[]) =>
  v.object({
    mode: v.optional(v.picklist(modes.map(({ rules }) => rules.name))),
    sort: v.optional(v.picklist(GALLERY_ORDERS), 'newest'),
    search: v.optional(text(MAX_TEXT_LENGTH), ''),
    mine: v.optional(v.picklist(['true', 'false'])),
    page: PAGE_PARAMETER,
  });

/** A map that is not listed gets the same answer as one that does not exist. */
export async function requireListed(
  gallery: GalleryQueries,
  id: string,
  guest?: string,
): Promise<GalleryMap> {
  const map = await gallery.find(id, guest);
  if (!map) throw httpError(404, 'This map is not in the gallery.');
  return map;
}

async function requireOwnListing(gallery: GalleryQueries, id: string, guest: string): Promise<GalleryMap> {
  const map = await requireListed(gallery, id, guest);
  if (!map.mine) throw httpError(403, 'Only the guest who listed a map can unlist or replace it.');
  return map;
}

async function requireListable(gallery: GalleryQueries, id: string, guest: string): Promise<OwnMap> {
  const map = await gallery.ownMap(id, guest);
  if (!map) throw httpError(403, NOT_THE_UPLOADER);
  if (map.isBlocked) throw httpError(403, "This server's host has taken this map out of the gallery.");
  const [name, author] = [map.name, map.author].map((each) => cleanText(each, MAX_TEXT_LENGTH));
  if (!name) throw new BadInput('A listed map needs a name.');
  return { ...map, name, author };
}

async function list(gallery: GalleryQueries, id: string, guest: string, replaces?: string): Promise<void> {
  const map = await requireListable(gallery, id, guest);
  if (await gallery.find(id)) {
    // If the old one has gone, this is the same request again.
    if (replaces && replaces !== id && (await gallery.find(replaces)))
      throw new BadInput('This version is in the gallery already. Unlist one of the two.');
  } else if (replaces) {
    const old = await requireOwnListing(gallery, replaces, guest);
    if (old.mode !== map.mode)
      throw new BadInput(`A map for ${map.mode} cannot replace one for ${old.mode}.`);
    await gallery.replace(replaces, map);
  } else {
    if ((await gallery.countOf(guest)) >= MAX_LISTED_PER_GUEST)
      throw new BadInput(`A guest can list ${MAX_LISTED_PER_GUEST} maps. Unlist or replace one of yours.`);
    await gallery.list(map, guest);
  }
}

type OfMap = { Params: { id: string } };

export function addGalleryRoutes(
  app: FastifyInstance,
  guards: ListGuards,
  gallery: GalleryQueries,
  modes: readonly Mode[],
): void {
  const schema = querySchema(modes);
  app.get<{ Querystring: Record<string, string> }>('/api/gallery', guards.reading, async (request, reply) => {
    const { mode, sort, search, mine, page } = validate(schema, request.query, 'The query');
    const owner = mine === 'true' ? guestOf(request) : undefined;
    const filter = { order: sort, mode, search: cleanText(search, MAX_TEXT_LENGTH), owner };
    return readPage(reply, page, GALLERY_PAGE_SIZE, (offset, count) =>
      gallery.browse(filter, offset, count, guestIfAny(request)),
    );
  });
  app.get<OfMap>('/api/gallery/:id', guards.reading, (request) =>
    requireListed(gallery, request.params.id, guestIfAny(request)),
  );
  app.put<OfMap>('/api/gallery/:id', guards.listing, async (request) => {
    const [{ id }, guest] = [request.params, guestOf(request)];
    await list(gallery, id, guest, validate(LISTING, request.body ?? {}, 'The request').replaces);
    return requireListed(gallery, id, guest);
  });
  app.delete<OfMap>('/api/gallery/:id', async (request, reply) => {
    const { id } = await requireOwnListing(gallery, request.params.id, guestOf(request));
    await gallery.unlist(id);
    return reply.code(204).send();
  });
  app.route<OfMap>({
    method: ['PUT', 'DELETE'],
    url: '/api/gallery/:id/like',
    ...guards.liking,
    async handler(request) {
      const [{ id }, guest] = [request.params, guestOf(request)];
      await gallery.setLike(id, guest, request.method === 'PUT');
      return requireListed(gallery, id, guest);
    },
  });
}
