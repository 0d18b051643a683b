// Decides when a controller sends what it holds.
import { equals, type Vec2, vec, ZERO } from '../../../shared/engine/math/vec2.ts';
import { CONTROLLER_INPUT, type ControllerPacket, STICK_STEPS } from '../../../shared/engine/net/protocol.ts';

const AIM_EVERY_MS = 33;
/** The server lets go of the buttons after 0.9 s of silence. */
const HEARTBEAT_MS = 200;
/** A drag that starts this soon after a throw was meant to aim it. A later one is a thumb that has drifted. */
const RETHROW_WITHIN_MS = 250;

export interface Sender {
  /** A change of button goes at once. */
  hold(buttons: number, stick: Vec2 | null): void;
  /** Lets go of everything, and leaves no timer behind. */
  stop(): void;
}

/** `throws` has the buttons whose aim counts only at the press. */
export function createSender(send: (packet: ControllerPacket) => void, throws: number): Sender {
  let held = { buttons: 0, aim: ZERO };
  let [sentAtMs, thrownAtMs] = [-Infinity, -Infinity];
  let timer: ReturnType<typeof setTimeout> | undefined;

  function sendAfter(delayMs: number): void {
    clearTimeout(timer);
    timer = setTimeout(() => transmit(held.buttons), delayMs);
  }

  function transmit(buttons: number): void {
    send([CONTROLLER_INPUT, buttons, held.aim.x, held.aim.y]);
    sentAtMs = performance.now();
    sendAfter(HEARTBEAT_MS);
  }

  function hold(buttons: number, stick: Vec2 | null): void {
    const [before, nowMs] = [held, performance.now()];
    const steps = (part: number): number => Math.round(part * STICK_STEPS) | 0;
    held = { buttons, aim: stick ? vec(steps(stick.x), steps(stick.y)) : ZERO };
    if (buttons & ~before.buttons & throws) thrownAtMs = nowMs;
    const startsAiming = stick && equals(before.aim, ZERO);
    const throwsAgain =
      startsAiming && buttons & before.buttons & throws && nowMs - thrownAtMs < RETHROW_WITHIN_MS;
    if (throwsAgain) transmit(buttons & ~throws);
    const waitMs = sentAtMs + AIM_EVERY_MS - nowMs;
    if (throwsAgain || buttons !== before.buttons || waitMs <= 0) transmit(buttons);
    else sendAfter(waitMs);
  }

  function stop(): void {
    transmit(0);
    clearTimeout(timer);
  }

  return { hold, stop };
}
