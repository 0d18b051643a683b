// Which device belongs to which of a page's local players: joining, leaving, and pads that are unplugged.
import * as v from 'valibot';
import { freeLocal, memberOf, seatOf } from '../../shared/engine/net/local-players.ts';
import { MAX_LOCAL_PLAYERS, type ServerMessage } from '../../shared/engine/net/protocol.ts';
import { addLocalPlayer, removeLocalPlayer, type Session, setAway } from '../../shared/engine/net/session.ts';
import { NOBODY } from '../../shared/engine/world/entities.ts';
import { defineStored } from '../storage/stored.ts';
import { describeSecondKeys, type KeySet } from './bindings.ts';
import { padButtons, START } from './pad-bindings.ts';
import { connectedPads, consumePresses, isHeldFor, latestPad, type Pad } from './pads.ts';

const HOLD_TO_JOIN_MS = 800;
/** Some drivers show one pad as two models, whose buttons go down within this time of each other. */
const MIRROR_MS = 50;
/** These join. The D-pad does not, so that any pad can move through a menu. */
const JOINING_INPUT = /^Button(\d|1[01])$/;

const DEVICE = v.union([v.literal('keys'), v.object({ index: v.number(), id: v.string() })]);

/** The second player's keys, or a pad. One that is not among the connected pads is unplugged. */
export type LocalDevice = v.InferOutput<typeof DEVICE>;

/** They belong to one tab, as its rejoin token does. */
const stored = defineStored({
  name: 'locals',
  version: 1,
  schema: v.object({
    token: v.string(),
    devices: v.pipe(v.array(v.nullable(DEVICE)), v.maxLength(MAX_LOCAL_PLAYERS)),
  }),
  fallback: { token: '', devices: [] },
  area: 'sessionStorage',
});

export interface Joining {
  readonly session: Session;
  /** By the number of the local player. The first player also has the keyboard, the mouse and the touch screen. */
  readonly devices: (LocalDevice | null)[];
  /** The pads of the last frame. */
  known: readonly Pad[];
  /** The players whose arrival has yet to be announced. */
  readonly arriving: Set<number>;
  readonly names: string[];
  /** The last thing to tell the people at this screen. */
  notice: { readonly text: string } | null;
  onChange(): void;
}

const defaultName = (local: number): string => `Player ${local + 1}`;

export const padOf = ({ devices }: Joining, local: number): Pad | undefined =>
  connectedPads().find((pad) => pad === devices[local]);

export const freePads = ({ devices }: Joining): Pad[] =>
  connectedPads().filter((pad) => !devices.includes(pad));

export const hasFurtherPlayers = ({ devices }: Joining): boolean => devices.slice(1).some(Boolean);

export const isUnplugged = (joining: Joining, local: number): boolean =>
  !!joining.devices[local] && joining.devices[local] !== 'keys' && !padOf(joining, local);

/** Tells apart the players of one screen. A player who is alone needs no such word. */
export function deviceName(joining: Joining, local: number): string | undefined {
  if (!hasFurtherPlayers(joining)) return undefined;
  const device = joining.devices[local];
  if (device === 'keys') return 'right keys';
  if (device) return `gamepad ${device.index + 1}`;
  return joining.devices.includes('keys') ? 'left keys' : 'keyboard';
}

/** The first player gives up keys only while the second has a seat. */
export function keySetOf({ session, devices }: Joining, local: number): KeySet | null {
  if (local > 0) return devices[local] === 'keys' ? 'second' : null;
  return devices.includes('keys') && seatOf(session, devices.indexOf('keys')) !== NOBODY ? 'first' : 'whole';
}

function save({ session: { token = '' }, devices }: Joining): void {
  const plain = Array.from(devices, (each) =>
    each && each !== 'keys' ? { index: each.index, id: each.id } : each,
  );
  stored.set({ token, devices: plain });
}

function announce(joining: Joining, text: string): void {
  joining.notice = { text };
  joining.onChange();
}

function assign(joining: Joining, local: number, device: LocalDevice | null): void {
  joining.devices[local] = device;
  save(joining);
  joining.onChange();
}

/** Makes a device a new player's. If it was the first player's pad, they go on with the keyboard. */
export function join(joining: Joining, device: Pad | 'keys'): void {
  const { session, devices } = joining;
  const local = freeLocal(session);
  if (device !== 'keys') consumePresses(device);
  if (devices.indexOf(device) > 0) return;
  if (local === undefined) {
    announce(
      joining,
      `One screen holds ${MAX_LOCAL_PLAYERS} players. Others can join on a screen of their own.`,
    );
    return;
  }
  if (devices[0] === device) devices[0] = null;
  addLocalPlayer(session, local, defaultName(local));
  joining.names[local] = defaultName(local);
  joining.arriving.add(local);
  assign(joining, local, device);
}

export function leave(joining: Joining, local: number): void {
  removeLocalPlayer(joining.session, local);
  assign(joining, local, null);
}

function giveBack(joining: Joining, local: number, pad: Pad): void {
  if (joining.session.locals[local]?.isAway) announce(joining, `${joining.names[local]} is back.`);
  setAway(joining.session, local, false);
  assign(joining, local, pad);
}

function noteUnplugged(joining: Joining, local: number): void {
  const { session, names } = joining;
  setAway(session, local, true);
  announce(
    joining,
    `${names[local]}'s gamepad is unplugged. Their place is kept, and a bot stands in if it can.`,
  );
}

const waitingPlayers = (joining: Joining): number[] =>
  [...joining.devices.keys()].filter((local) => isUnplugged(joining, local));

/** A pad that appears goes back to whoever lost one of its model, and first to whoever had it under this index. */
function reconnect(joining: Joining, appeared: readonly Pad[]): void {
  for (const needsIndex of [true, false]) {
    for (const local of waitingPlayers(joining)) {
      const { id, index } = joining.devices[local] as Pad;
      const pad = freePads(joining).find(
        (each) => appeared.includes(each) && each.id === id && (!needsIndex || each.index === index),
      );
      if (!pad) continue;
      consumePresses(pad);
      giveBack(joining, local, pad);
    }
  }
}

const isRunning = ({ room }: Session): boolean => room?.phase === 'countdown' || room?.phase === 'play';

function onlyWatches({ session }: Joining): boolean {
  const member = memberOf(session);
  return !!member && member.seat === NOBODY && !member.sitsOut && !session.room?.queue.includes(member.id);
}

/** Whether a free pad would be the first player's. Someone who plays alone and picks up a pad stays one player. */
export const wantsFirstPad = (joining: Joining): boolean =>
  !joining.devices[0] && !hasFurtherPlayers(joining) && !onlyWatches(joining);

/** Whether a pad's press is only the echo of another's. A driver's copy is standard, and its original is not. */
const isMirror = (pad: Pad): boolean =>
  connectedPads().some(
    (other) =>
      other.id !== pad.id &&
      other.isStandard !== pad.isStandard &&
      pad.pressedAtMs - other.pressedAtMs < MIRROR_MS,
  );

function placeFreePad(joining: Joining, pad: Pad): void {
  const hasPressed = pad.pressed.some((input) => JOINING_INPUT.test(input));
  // The first player can do without a pad, so a further player's need comes first.
  const waiting = waitingPlayers(joining).at(-1);
  const isFirsts = waiting === undefined ? wantsFirstPad(joining) : waiting === 0;
  if (isFirsts && (pad.pressed.length > 0 || padButtons(pad))) {
    // This may be a friend who meant to join, and must not start the match instead.
    if (hasPressed && !isRunning(joining.session) && !pad.pressed.includes(START)) consumePresses(pad);
    giveBack(joining, 0, pad);
  } else if (hasPressed) {
    consumePresses(pad);
    if (isMirror(pad)) return;
    if (waiting === undefined) join(joining, pad);
    else giveBack(joining, waiting, pad);
  }
}

/** Call it after each reading of the pads. `usesPad` tells whether a pad is what the first player touched last. */
export function updateJoining(joining: Joining, usesPad: boolean, nowMs: number): void {
  const { session, devices, known } = joining;
  if (!session.room || session.status === 'ended') return;
  joining.known = connectedPads();
  for (const local of waitingPlayers(joining)) {
    if (local === 0 && !(usesPad && isRunning(session))) {
      setAway(session, 0, false);
      if (!hasFurtherPlayers(joining)) assign(joining, 0, null);
    } else if (!session.locals[local]?.isAway && known.includes(devices[local] as Pad))
      noteUnplugged(joining, local);
  }
  const appeared = joining.known.filter((pad) => !known.includes(pad));
  reconnect(joining, appeared);
  for (const pad of freePads(joining)) placeFreePad(joining, pad);
  const firstPad = padOf(joining, 0);
  if (firstPad && isHeldFor(firstPad, START, HOLD_TO_JOIN_MS, nowMs)) join(joining, firstPad);
  if (appeared.length > 0 || known.length !== joining.known.length) joining.onChange();
}

/** Why a local player who wants a seat has none, if so. */
export function queueReason({ session }: Joining, local: number): string | undefined {
  const [{ room }, member] = [session, memberOf(session, local)];
  if (!room || !member || !room.queue.includes(member.id)) return undefined;
  return room.seats.max === 1
    ? `${member.name} waits in the queue, since this style has one seat. Another style seats more.`
    : `${member.name} waits in the queue for one of the ${room.seats.max} seats.`;
}

export function hearMessage(joining: Joining, message: ServerMessage): void {
  const { session, names, arriving } = joining;
  if (message.type === 'welcome') save(joining);
  if (message.type === 'localRemoved') {
    assign(joining, message.local, null);
    const what = arriving.delete(message.local) ? 'cannot join' : 'is out of the room';
    announce(joining, `${names[message.local]} ${what}. ${message.message}`);
  }
  if (message.type !== 'room') return;
  for (const local of session.locals.keys()) {
    const member = memberOf(session, local);
    if (member) names[local] = member.name;
    if (!member || !arriving.delete(local)) continue;
    const device = joining.devices[local] === 'keys' ? `the keyboard. ${describeSecondKeys()}` : 'a gamepad.';
    announce(joining, queueReason(joining, local) ?? `${member.name} has joined with ${device}`);
  }
}

/** After a refresh it brings back the tab's players. A browser shows no pad until one is pressed, so theirs are away. */
export function createJoining(session: Session, onChange: () => void): Joining {
  const { token, devices: saved } = stored.get();
  // The pad with which someone came here from the home page is theirs.
  const devices = token && token === session.token ? [...saved] : [latestPad() ?? null];
  const names = Array.from({ length: MAX_LOCAL_PLAYERS }, (_, local) => defaultName(local));
  for (const [local, device] of devices.entries()) {
    if (!device || local === 0) continue;
    addLocalPlayer(session, local, names[local]);
    setAway(session, local, device !== 'keys');
  }
  return { session, devices, known: [], arriving: new Set(), names, notice: null, onChange };
}
