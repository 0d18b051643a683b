import type { FastifyInstance, FastifyRequest } from 'fastify';
import * as v from 'valibot';
import { describeMode } from '../../shared/engine/mode/mode.ts';
import { integer, validate } from '../../shared/engine/net/codec/validate.ts';
import { MAX_SEATS } from '../../shared/engine/world/entities.ts';
import { seatScore } from '../matches/running.ts';
import { CONFIG_FIELDS } from '../rooms/client-messages.ts';
import { CLOSE_REASONS } from '../rooms/connection.ts';
import { openRoom } from '../rooms/create-room.ts';
import { seated } from '../rooms/members.ts';
import type { RoomRecord } from '../rooms/record.ts';
import { findOrLoadRoom, findSleepingRecord, normalCode, RoomElsewhere } from '../rooms/recovery.ts';
import type { RoomRegistry } from '../rooms/registry.ts';
import type { Room } from '../rooms/room.ts';
import { listingOf } from '../rooms/storage.ts';
import { StoreUnavailable } from '../store/errors.ts';
import { sendError } from './errors.ts';
import { addressOf } from './limits.ts';
import { homeOf } from './proxy-headers.ts';

const ROOM_REQUEST = v.object({
  ...CONFIG_FIELDS,
  seed: v.optional(integer(0, 0xffffffff)),
  bots: v.optional(integer(0, MAX_SEATS)),
  strength: v.optional(v.picklist([1, 2, 3])),
  start: v.optional(v.boolean()),
});

function statusOf(room: Room): object {
  const { state } = room;
  const { match } = state;
  const players = seated(room)
    .sort((a, b) => a.seat - b.seat)
    .map(({ name, bot, seat }) => ({
      name,
      bot: bot > 0,
      score: match ? seatScore(match, seat) : 0,
    }));
  return {
    code: room.code,
    mode: room.config.mode.rules.name,
    phase: state.phase,
    tick: match?.world.tick ?? 0,
    players,
    result: state.phase === 'results' ? state.result : undefined,
    replay: state.phase === 'results' ? state.result.replay : undefined,
  };
}

/** Only its bots keep their seats while a room sleeps. */
function sleepingStatusOf(code: string, { choice, members }: RoomRecord): object {
  const players = members
    .toSorted((a, b) => a.seat - b.seat)
    .map(({ name, bot }) => ({ name, bot: bot > 0, score: 0 }));
  return { code, mode: choice.mode, phase: 'lobby', tick: 0, players };
}

export function describeNewRoom(
  { room: { code }, hostToken }: { room: Room; hostToken: string },
  request: FastifyRequest,
  publicUrl = homeOf(request),
): object {
  return { code, url: `${publicUrl}#${code}`, hostToken };
}

export function addRoomRoutes(app: FastifyInstance, registry: RoomRegistry, publicUrl?: string): void {
  app.get('/api/modes', (_request, reply) =>
    reply.type('application/json').compress(JSON.stringify(registry.services.modes.map(describeMode))),
  );
  const { publicLists = true } = registry.services.limits;
  app.get('/api/server', async () => ({ publicLists }));
  app.get('/api/nodes', async () => registry.cluster?.nodes().map(({ url, load }) => ({ url, load })) ?? []);
  app.get('/api/rooms', async (_request, reply) => {
    if (!publicLists) return [];
    const here = [...registry.rooms.values()].flatMap((room) => listingOf(room) ?? []);
    const elsewhere = (await registry.cluster?.listedElsewhere()) ?? [];
    return reply.type('application/json').send(`[${[...here, ...elsewhere].join()}]`);
  });
  app.post('/api/rooms', async (request, reply) => {
    const roomRequest = validate(ROOM_REQUEST, request.body ?? {}, 'The request');
    const created = await openRoom(registry, roomRequest, addressOf(request));
    const { code } = created.room;
    // If the room was given to this node, it need not wait for the next heartbeat. If not, its own node loads it.
    await findOrLoadRoom(registry, code, null).catch((error) => {
      if (!(error instanceof RoomElsewhere || error instanceof StoreUnavailable)) throw error;
    });
    return reply.code(201).send(describeNewRoom(created, request, publicUrl));
  });
  app.get<{ Params: { code: string } }>('/api/rooms/:code', async (request, reply) => {
    const code = normalCode(request.params.code);
    // Asking after a room does not wake it, unless the answer is in its saved world.
    const record = await findSleepingRecord(registry, code);
    if (record && !record.match) return sleepingStatusOf(code, record);
    try {
      const room = await findOrLoadRoom(registry, code, addressOf(request));
      return room ? statusOf(room) : sendError(reply, 404, CLOSE_REASONS['unknown-room'].message);
    } catch (error) {
      if (error instanceof RoomElsewhere && error.url)
        return reply.redirect(`${error.url}api/rooms/${code}`, 307);
      throw error;
    }
  });
}
