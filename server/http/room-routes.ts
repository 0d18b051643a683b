import type { FastifyInstance, FastifyRequest } from 'fastify';
import * as v from 'valibot';
import { describeMode } from '../../shared/modes/catalogue.ts';
import { integer, validate } from '../../shared/net/codec/validate.ts';
import { find } from '../../shared/world/entities.ts';
import { MAX_SEATS, SEAT } from '../../shared/world/seats.ts';
import { CHOICE_FIELDS } from '../rooms/client-messages.ts';
import { listingOf } from '../rooms/listing.ts';
import { seated } from '../rooms/members.ts';
import type { Hall, Room } from '../rooms/model.ts';
import { openRoom } from '../rooms/opening.ts';
import { Elsewhere, normalCode, reachRoom } from '../rooms/recovery.ts';
import { StoreAway } from '../store/driver.ts';
import { addressOf } from './address.ts';
import { sendError } from './errors.ts';

const ROOM_WISH = v.object({
  ...CHOICE_FIELDS,
  seed: v.optional(integer(0, 0xffffffff)),
  bots: v.optional(integer(0, MAX_SEATS)),
  start: v.optional(v.boolean()),
});

function statusOf(room: Room): object {
  const world = room.match?.world;
  const players = seated(room)
    .sort((a, b) => a.seat - b.seat)
    .map(({ name, bot, seat }) => ({
      name,
      bot: bot > 0,
      score: (world && find(world, SEAT, seat)?.score) ?? 0,
    }));
  return {
    code: room.code,
    mode: room.choice.mode.rules.name,
    phase: room.phase,
    tick: world?.tick ?? 0,
    players,
    replay: room.result?.replay,
  };
}

export function addRoomRoutes(app: FastifyInstance, hall: Hall, publicUrl: string | undefined): void {
  const homeOf = ({ protocol, host }: FastifyRequest): string => publicUrl ?? `${protocol}://${host}/`;

  app.get('/api/modes', async () => hall.services.modes.map(describeMode));
  app.get('/api/nodes', async () => hall.cluster?.nodes().map(({ url, load }) => ({ url, load })) ?? []);
  app.get('/api/rooms', async (_request, reply) => {
    const here = [...hall.rooms.values()].flatMap((room) => listingOf(room) ?? []);
    const elsewhere = (await hall.cluster?.listedElsewhere()) ?? [];
    return reply.type('application/json').send(`[${[...here, ...elsewhere].join()}]`);
  });
  app.post('/api/rooms', async (request, reply) => {
    const wish = validate(ROOM_WISH, request.body ?? {}, 'The request');
    const {
      room: { code },
      hostToken,
    } = await openRoom(hall, wish, addressOf(request));
    // If it has come to this node it need not wait for the next round. If not, its owner sees to it.
    await reachRoom(hall, code, null).catch((error) => {
      if (!(error instanceof Elsewhere || error instanceof StoreAway)) throw error;
    });
    return reply.code(201).send({ code, url: `${homeOf(request)}#${code}`, hostToken });
  });
  app.get<{ Params: { code: string } }>('/api/rooms/:code', async (request, reply) => {
    const code = normalCode(request.params.code);
    try {
      const room = await reachRoom(hall, code, addressOf(request));
      return room
        ? statusOf(room)
        : sendError(reply, 404, 'There is no room with this code. It may have closed.');
    } catch (error) {
      if (error instanceof Elsewhere && error.url)
        return reply.redirect(`${error.url}api/rooms/${code}`, 307);
      throw error;
    }
  });
}
