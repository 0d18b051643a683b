// What every route of a public list shares: the host's flag, and hourly limits for a guest and for an address.
import type { FastifyInstance, FastifyReply, FastifyRequest, RouteShorthandOptions } from 'fastify';
import { LISTS_ARE_OFF, roomsPerAddress, type ServerLimits } from '../rooms/limits.ts';
import { OverLimit } from '../store/errors.ts';
import { sendError } from './errors.ts';
import { guestOf } from './guest.ts';
import { addressOf } from './limits.ts';

export const PER_GUEST_PER_HOUR = { listing: 60, liking: 60, reporting: 10, erasing: 10 };
/** An address may do as much as one guest for every so many rooms that it may open, so six guests' worth by default. */
const ROOMS_PER_GUEST = 8;

type Action = keyof typeof PER_GUEST_PER_HOUR;

/**
 * Each is the options of a route, as in `app.put(url, guards.liking, handler)`. All but `erasing` answer 404 while the lists are off.
 * A route that takes something off a list has none, so that it always works.
 */
export type ListGuards = Record<Action | 'reading', RouteShorthandOptions>;

/** Call it once for the whole app, after `limitRequests`, so that all the routes of an action share its counts. */
export function createListGuards(app: FastifyInstance, limits: ServerLimits): ListGuards {
  async function refuseIfOff(_request: FastifyRequest, reply: FastifyReply): Promise<unknown> {
    // The answer can depend on the guest.
    reply.header('cache-control', 'no-store');
    if (limits.publicLists === false) return sendError(reply, 404, LISTS_ARE_OFF);
  }

  function limit(action: Action, who: string, max: number, keyGenerator: typeof guestOf) {
    const count = app.createRateLimit({ max, timeWindow: '1 hour', keyGenerator });
    return async (request: FastifyRequest, reply: FastifyReply): Promise<void> => {
      const counted = await count(request);
      if (counted.isAllowed || !counted.isExceeded) return;
      reply.header('retry-after', counted.ttlInSeconds);
      const wait = `Try again in ${Math.ceil(counted.ttlInSeconds / 60)} min.`;
      throw new OverLimit(`The limit on ${action} is ${max} times an hour for ${who}. ${wait}`, 'address');
    };
  }

  function guard(action: Action): RouteShorthandOptions {
    const perGuest = PER_GUEST_PER_HOUR[action];
    const perAddress = perGuest * Math.ceil(roomsPerAddress(limits) / ROOMS_PER_GUEST);
    // The guest comes first, so that one who is over the limit does not use up the share of the others at an address.
    return {
      preHandler: [
        ...(action === 'erasing' ? [] : [refuseIfOff]),
        limit(action, 'a guest', perGuest, guestOf),
        limit(action, 'an address', perAddress, addressOf),
      ],
    };
  }

  return {
    reading: { preHandler: refuseIfOff },
    listing: guard('listing'),
    liking: guard('liking'),
    reporting: guard('reporting'),
    erasing: guard('erasing'),
  };
}
