import type { FastifyInstance, FastifyRequest } from 'fastify';
import * as v from 'valibot';
import { describeMode } from '../../shared/modes/catalogue.ts';
import { MODES } from '../../shared/modes/index.ts';
import { integer, validate } from '../../shared/net/codec/validate.ts';
import { find } from '../../shared/world/entities.ts';
import { MAX_SEATS, SEAT } from '../../shared/world/seats.ts';
import { CHOICE_FIELDS } from '../rooms/client-messages.ts';
import { seated, seatsOf } from '../rooms/members.ts';
import type { Hall, Room } from '../rooms/model.ts';
import { openRoom } from '../rooms/opening.ts';
import { reachRoom } from '../rooms/recovery.ts';
import { addressOf } from './address.ts';
import { sendError } from './errors.ts';

const ROOM_WISH = v.object({
  ...CHOICE_FIELDS,
  seed: v.optional(integer(0, 0xffffffff)),
  bots: v.optional(integer(0, MAX_SEATS)),
  start: v.optional(v.boolean()),
});

function summaryOf(room: Room): object {
  const { code, choice, phase } = room;
  return {
    code,
    mode: choice.mode.rules.name,
    phase,
    map: choice.map.name,
    players: seated(room).length,
    seats: seatsOf(room).max,
  };
}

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

  app.get('/api/modes', async () => MODES.map(describeMode));
  app.get('/api/rooms', async () =>
    [...hall.rooms.values()].filter(({ isPublic }) => isPublic).map(summaryOf),
  );
  app.post('/api/rooms', async (request, reply) => {
    const wish = validate(ROOM_WISH, request.body ?? {}, 'The request');
    const {
      room: { code },
      hostToken,
    } = await openRoom(hall, wish, addressOf(request));
    return reply.code(201).send({ code, url: `${homeOf(request)}#${code}`, hostToken });
  });
  app.get<{ Params: { code: string } }>('/api/rooms/:code', async (request, reply) => {
    const room = await reachRoom(hall, request.params.code, addressOf(request));
    return room
      ? statusOf(room)
      : sendError(reply, 404, 'There is no room with this code. It may have closed.');
  });
}
