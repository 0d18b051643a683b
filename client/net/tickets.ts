// What lets this tab back into its rooms after a refresh. Another tab is another player.
import * as v from 'valibot';
import { defineStored } from '../storage.ts';
import { createRoom, type RoomOrder } from './api.ts';

const MAX_TICKETS = 8;

const TICKET = v.object({
  code: v.string(),
  /** The invitation as the server gave it, which knows its own public address. */
  url: v.optional(v.string()),
  token: v.optional(v.string()),
  hostToken: v.optional(v.string()),
  /** One-click play: the match starts as soon as its host is in the room. */
  startsAtOnce: v.optional(v.boolean()),
});

export type Ticket = v.InferOutput<typeof TICKET>;

const tickets = defineStored({
  name: 'tickets',
  version: 1,
  schema: v.array(TICKET),
  fallback: [],
  area: 'sessionStorage',
});

export function ticketFor(code: string): Ticket {
  return tickets.get().find((ticket) => ticket.code === code) ?? { code };
}

export function keepTicket(ticket: Ticket): void {
  tickets.set([ticket, ...tickets.get().filter(({ code }) => code !== ticket.code)].slice(0, MAX_TICKETS));
}

/** Creates a room and goes there as its host. */
export async function hostRoom(
  order: RoomOrder,
  startsAtOnce: boolean,
  go: 'assign' | 'replace' = 'assign',
): Promise<void> {
  const { code, url, hostToken } = await createRoom(order);
  keepTicket({ code, url, hostToken, startsAtOnce });
  location[go](`#${code}`);
}
