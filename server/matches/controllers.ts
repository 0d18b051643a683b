// A controller has no world, so it sends only what it holds. The server turns that into an input in every tick, as a
// page does in every frame.
import { clampLength, scale, vec } from '../../shared/engine/math/vec2.ts';
import { DEFAULT_CONTROLLER, type DeviceState, type TouchControl } from '../../shared/engine/mode/device.ts';
import { pack } from '../../shared/engine/net/codec/msgpack.ts';
import { type ControllerPacket, type ServerMessage, STICK_STEPS } from '../../shared/engine/net/protocol.ts';
import { relayInput } from '../../shared/engine/net/relay.ts';
import { find, NOBODY, SEAT } from '../../shared/engine/world/entities.ts';
import { Button, type Input, NO_INPUT, sameInput } from '../../shared/engine/world/input.ts';
import { seconds, TICK_MS, TICK_SECONDS } from '../../shared/engine/world/units.ts';
import { sendNewInputs } from './broadcast.ts';
import { SILENT_AFTER_TICKS } from './inputs.ts';
import type { Match, MatchPlayer } from './match.ts';

/** Changes of button apply one a tick, so that no tap is lost. Beyond this many, only the last state counts. */
const MAX_QUEUED = 8;
const HIT_EVERY_TICKS = seconds(0.25);
const IDLE: DeviceState = { kind: 'touch', buttons: 0, pointer: null, isPointing: false, stick: null };
const HIT: ServerMessage = { type: 'hit' };

/** What lasts for a controller's time in one seat of one match. */
interface ControlledSeat {
  readonly epoch: number;
  readonly seat: number;
  readonly mappingState: unknown;
  /** The input for the next tick, if it has been relayed already. */
  next?: Input;
  /** What was held after that, for one tick each. An aim depends on the world, so each is mapped only in its tick. */
  readonly queued: DeviceState[];
  hitAt: number;
}

export interface Controller {
  device: DeviceState;
  heardAtMs: number;
  controlled: ControlledSeat | null;
}

export const createController = (): Controller => ({ device: IDLE, heardAtMs: 0, controlled: null });

export const controlsOf = ({ mode, world }: Match): readonly TouchControl[] =>
  (mode.controller ?? DEFAULT_CONTROLLER).controls(world);

function controlledSeat({ epoch, mode }: Match, controller: Controller, seat: number): ControlledSeat {
  if (controller.controlled?.epoch === epoch && controller.controlled.seat === seat)
    return controller.controlled;
  const mappingState = mode.controller?.mapping?.createState();
  controller.controlled = { epoch, seat, mappingState, queued: [], hitAt: -Infinity };
  return controller.controlled;
}

function mapDevice(
  { mode, world }: Match,
  { mappingState, seat }: ControlledSeat,
  device: DeviceState,
): Input {
  const input = mode.controller?.mapping?.read(mappingState, device, world, seat, world.tick * TICK_SECONDS);
  return input ?? { ...NO_INPUT, buttons: device.buttons };
}

/** Keeps what the controller holds, and returns whether a button has changed. */
export function takeControllerPacket(
  controller: Controller,
  [, held, x, y]: ControllerPacket,
  nowMs: number,
): boolean {
  const before = controller.device.buttons;
  const stick = x || y ? clampLength(scale(vec(x, y), 1 / STICK_STEPS), 1) : null;
  controller.device = { ...IDLE, buttons: held & ~Button.Point, stick };
  controller.heardAtMs = nowMs;
  return controller.device.buttons !== before;
}

/** Queues a change of button for the next free tick. The first in each tick is relayed at once, to be drawn sooner. */
export function queueControllerInput(
  match: Match,
  controller: Controller,
  { seat, awaySinceMs }: MatchPlayer,
): void {
  const { world, clock, writer } = match;
  if (awaySinceMs !== null || !find(world, SEAT, seat)) return;
  const controlled = controlledSeat(match, controller, seat);
  const { next, queued } = controlled;
  if (next || queued.length > 0) {
    if (queued.length < MAX_QUEUED) queued.push(controller.device);
    return;
  }
  controlled.next = mapDevice(match, controlled, controller.device);
  relayInput(writer.relay, seat, { ...controlled.next, stamp: world.tick + 1 });
  if (match.relayedAt === clock) return;
  match.relayedAt = clock;
  sendNewInputs(match);
}

/** Returns the seat's input for this tick, if it differs from the one that it holds. */
export function nextControllerInput(
  match: Match,
  controller: Controller,
  seat: number,
  held: Input,
): Input | undefined {
  const isSilent = match.owner.services.nowMs() - controller.heardAtMs > SILENT_AFTER_TICKS * TICK_MS;
  if (isSilent && controller.device.buttons) controller.device = { ...controller.device, buttons: 0 };
  const controlled = controlledSeat(match, controller, seat);
  const input =
    controlled.next ?? mapDevice(match, controlled, controlled.queued.shift() ?? controller.device);
  controlled.next = undefined;
  return sameInput(input, held) ? undefined : input;
}

/** Call it after every step. */
export function tellHits(match: Match): void {
  const { mode, world, occupants } = match;
  for (const event of world.events) {
    const seat = mode.controller?.hitSeat?.(event) ?? NOBODY;
    const connection =
      seat === NOBODY ? null : occupants.find((each) => each.seat === seat)?.player.connection;
    if (!connection?.controller) continue;
    const controlled = controlledSeat(match, connection.controller, seat);
    if (world.tick - controlled.hitAt < HIT_EVERY_TICKS) continue;
    controlled.hitAt = world.tick;
    match.send(connection, pack(HIT));
  }
}
