// Everything a client may say. Nothing here names a seat's state: a client can only set its own input.

import * as v from 'valibot';
import { Malformed } from '../../shared/engine/net/codec/bytes.ts';
import { unpack } from '../../shared/engine/net/codec/msgpack.ts';
import { INT32, integer, list, OUTFIT, text, validate } from '../../shared/engine/net/codec/validate.ts';
import * as protocol from '../../shared/engine/net/protocol.ts';
import { MAX_CUP_MATCHES } from '../../shared/engine/net/protocol.ts';
import { MAX_SEATS } from '../../shared/engine/world/entities.ts';
import { ALL_BUTTONS, MAX_AIM } from '../../shared/engine/world/input.ts';

export const MAX_MESSAGE_BYTES = 4096;
const MAX_CHANGES = 64;
const MAX_CLOCK = 0x7fffffff;
const MAX_TICKS_AGO = 1024;

const WORD = text(64);
const FLAG = v.optional(v.boolean());
/** Longer than any name that is kept, since a name is cut to fit and not refused. */
const NAME = text(256);

export const GUEST_SECRET = v.pipe(
  v.string(),
  v.regex(/^[\w-]{20,64}$/, 'it must be 20 to 64 letters or digits'),
);

export const CONFIG_FIELDS = {
  mode: v.optional(WORD),
  map: v.optional(WORD),
  options: v.optional(v.pipe(v.record(WORD, WORD), v.maxEntries(16))),
  public: FLAG,
};

type NamedMessage = protocol.Hello | protocol.ClientRequest;

const LOCAL = v.optional(integer(0, protocol.MAX_LOCAL_PLAYERS - 1));

const CUP = v.object({
  modes: v.optional(list(WORD, 32)),
  matches: v.optional(integer(0, MAX_CUP_MATCHES)),
  held: FLAG,
});

/** The schema of each message, by its type. */
const MESSAGES: Record<string, v.GenericSchema<unknown, object>> = {
  hello: v.object({
    protocol: INT32,
    code: WORD,
    name: v.optional(NAME, ''),
    outfit: v.optional(OUTFIT),
    token: v.optional(WORD),
    hostToken: v.optional(WORD),
    spectate: FLAG,
    guest: v.optional(GUEST_SECRET),
    controller: FLAG,
  }),
  configure: v.object({
    ...CONFIG_FIELDS,
    playlist: FLAG,
    cup: v.optional(CUP),
    rotation: v.optional(v.picklist(['turns', 'winners'])),
    locked: FLAG,
  }),
  addBot: v.object({ strength: v.picklist([1, 2, 3]) }),
  kick: v.object({ member: INT32, ban: FLAG }),
  host: v.object({ member: INT32 }),
  shuffle: v.object({}),
  team: v.object({ team: INT32, member: v.optional(INT32), local: LOCAL }),
  follow: v.object({ seat: integer(-1, MAX_SEATS - 1) }),
  start: v.object({ replace: FLAG }),
  lobby: v.object({}),
  // A character can take two UTF-16 units.
  chat: v.object({ text: text(2 * protocol.MAX_CHAT_LENGTH), local: LOCAL }),
  rename: v.object({ name: NAME, local: LOCAL }),
  sit: v.object({ seat: v.optional(integer(0, MAX_SEATS - 1)), local: LOCAL }),
  spectate: v.object({ once: FLAG, local: LOCAL }),
  away: v.object({ away: v.boolean(), local: LOCAL }),
  leave: v.object({ local: LOCAL }),
  addLocal: v.object({ local: integer(1, protocol.MAX_LOCAL_PLAYERS - 1), name: v.optional(NAME, '') }),
  bigScreen: v.object({ on: v.boolean() }),
  desync: v.object({}),
  pong: v.object({ id: INT32 }),
} satisfies Record<NamedMessage['type'], unknown>;

const ENVELOPE = v.object({ type: WORD });

const isWithin = (value: unknown, min: number, max: number): boolean =>
  Number.isInteger(value) && (value as number) >= min && (value as number) <= max;

/** It is checked without a schema library, because thousands arrive each second. */
function checkInputPacket(packet: unknown[]): protocol.InputPacket {
  if (packet.length < 4 || packet.length % 4 !== 0 || packet.length > 4 + 4 * MAX_CHANGES)
    throw new Malformed('An input packet has the wrong length.');
  let isValid = true;
  for (let at = 1; at < 4; at++) isValid &&= isWithin(packet[at], -MAX_CLOCK, MAX_CLOCK);
  for (let at = 4; at < packet.length; at += 4) {
    isValid &&= isWithin(packet[at], 0, MAX_TICKS_AGO) && isWithin(packet[at + 1], 0, ALL_BUTTONS);
    isValid &&= isWithin(packet[at + 2], -MAX_AIM, MAX_AIM) && isWithin(packet[at + 3], -MAX_AIM, MAX_AIM);
  }
  if (!isValid) throw new Malformed('An input is out of range.');
  return packet as unknown as protocol.InputPacket;
}

function checkLocalInputPacket([type, local, packet]: unknown[]): protocol.LocalInputPacket {
  if (
    !isWithin(local, 1, protocol.MAX_LOCAL_PLAYERS - 1) ||
    !Array.isArray(packet) ||
    packet[0] !== protocol.INPUT
  )
    throw new Malformed("A local player's packet must hold their number and an input packet.");
  return [type as typeof protocol.LOCAL_INPUT, local as number, checkInputPacket(packet)];
}

function checkControllerPacket(packet: unknown[]): protocol.ControllerPacket {
  const [, buttons, ...stick] = packet;
  const isAxis = (value: unknown): boolean => isWithin(value, -protocol.STICK_STEPS, protocol.STICK_STEPS);
  if (!isWithin(buttons, 0, ALL_BUTTONS) || stick.length !== 2 || !stick.every(isAxis))
    throw new Malformed(
      `A controller's packet must hold its buttons and two axes within ±${protocol.STICK_STEPS}.`,
    );
  return packet as unknown as protocol.ControllerPacket;
}

export type ClientPacket = protocol.InputPacket | protocol.LocalInputPacket | protocol.ControllerPacket;

/** Returns null for a kind of message that this release does not know, which is ignored. Throws Malformed. */
export function readClientMessage(bytes: Uint8Array): ClientPacket | NamedMessage | null {
  if (bytes.length > MAX_MESSAGE_BYTES)
    throw new Malformed(`A message is larger than ${MAX_MESSAGE_BYTES} bytes.`);
  const message = unpack(bytes);
  if (Array.isArray(message) && Number.isInteger(message[0])) {
    if (message[0] === protocol.INPUT) return checkInputPacket(message);
    if (message[0] === protocol.CONTROLLER_INPUT) return checkControllerPacket(message);
    return message[0] === protocol.LOCAL_INPUT ? checkLocalInputPacket(message) : null;
  }
  const { type } = validate(ENVELOPE, message, 'The message');
  if (!Object.hasOwn(MESSAGES, type)) return null;
  return { ...validate(MESSAGES[type], message, `The ${type} message`), type } as NamedMessage;
}
