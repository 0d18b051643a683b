// The connected gamepads. They send no events, so they are read once a frame, before anything else runs.

/** An axis counts as held in one direction from here on. */
const AXIS_THRESHOLD = 0.5;
const AXIS_CENTRE = 0.2;
/** A long press lasts this many frames as well, so that one slow frame does not make a tap long. */
const LONG_PRESS_FRAMES = 12;

export interface Pad {
  readonly index: number;
  /** The browser's name for its model. Two pads of one model have the same. */
  readonly id: string;
  /** Only then is it known what its buttons and axes are. */
  readonly isStandard: boolean;
  /** An axis that may be a trigger, which rests at one end, reads 0 until it has been seen centred. */
  axes: number[];
  readonly centredAxes: Set<number>;
  /** The inputs that are down, such as `Button3` or `Axis1-`. */
  readonly down: Map<string, { readonly sinceMs: number; frames: number; isConsumed: boolean }>;
  /** The inputs that went down in this frame, and those that came up. */
  pressed: string[];
  released: string[];
  pressedAtMs: number;
}

const pads = new Map<number, Pad>();
const listeners: ((nowMs: number) => void)[] = [];

export const connectedPads = (): Pad[] => [...pads.values()];

/** Of these pads, the one that was pressed last. */
export const latestPad = (among = connectedPads()): Pad | undefined =>
  among.filter(({ pressedAtMs }) => pressedAtMs > -Infinity).sort((a, b) => b.pressedAtMs - a.pressedAtMs)[0];

export const heldInputs = ({ down }: Pad): string[] =>
  [...down].flatMap(([input, { isConsumed }]) => (isConsumed ? [] : input));

export function isHeldFor({ down }: Pad, input: string, ms: number, nowMs: number): boolean {
  const press = down.get(input);
  return !!press && !press.isConsumed && press.frames >= LONG_PRESS_FRAMES && nowMs - press.sinceMs >= ms;
}

/** What is down now has done its job, and does nothing more until it is pressed again. */
export function consumePresses(pad: Pad): void {
  for (const press of pad.down.values()) press.isConsumed = true;
  Object.assign(pad, { pressed: [], released: [] });
}

/** Calls `listener` after each reading, the newest listener first. Returns a function that stops it. */
export function listenToPads(listener: (nowMs: number) => void): () => void {
  listeners.unshift(listener);
  return () => void listeners.splice(listeners.indexOf(listener), 1);
}

function updatePad(pad: Pad, { axes, buttons }: Gamepad, nowMs: number): void {
  pad.axes = axes.map((value, axis) => {
    if (pad.isStandard || Math.abs(value) < AXIS_CENTRE) pad.centredAxes.add(axis);
    return pad.centredAxes.has(axis) ? value : 0;
  });
  const inputs = [
    ...buttons.flatMap(({ pressed }, index) => (pressed ? `Button${index}` : [])),
    ...pad.axes.flatMap((value, axis) =>
      Math.abs(value) > AXIS_THRESHOLD ? `Axis${axis}${value > 0 ? '+' : '-'}` : [],
    ),
  ];
  pad.released = heldInputs(pad).filter((input) => !inputs.includes(input));
  pad.pressed = inputs.filter((input) => !pad.down.has(input));
  for (const [input, press] of pad.down) {
    if (inputs.includes(input)) press.frames++;
    else pad.down.delete(input);
  }
  for (const input of pad.pressed) pad.down.set(input, { sinceMs: nowMs, frames: 0, isConsumed: false });
  if (pad.pressed.length > 0) pad.pressedAtMs = nowMs;
}

function createPad(index: number, { id = '', mapping = 'standard' }: Gamepad): Pad {
  const nothingYet = { axes: [], pressed: [], released: [], pressedAtMs: -Infinity };
  return {
    index,
    id,
    isStandard: mapping === 'standard',
    centredAxes: new Set(),
    down: new Map(),
    ...nothingYet,
  };
}

/** Without a secure context, a browser may offer no pads. */
export function pollPads(nowMs: number): void {
  const found = [...(navigator.getGamepads?.() ?? [])];
  for (const [index, { id }] of pads) if (!found[index] || (found[index].id ?? '') !== id) pads.delete(index);
  for (const [index, gamepad] of found.entries()) {
    if (!gamepad) continue;
    const pad = pads.get(index) ?? createPad(index, gamepad);
    pads.set(index, pad);
    updatePad(pad, gamepad, nowMs);
  }
  for (const listener of [...listeners]) listener(nowMs);
}
