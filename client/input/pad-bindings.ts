// What a gamepad's buttons and axes do and are called. Bindings are kept for each model of pad.
import { clampLength, type Vec2, vec } from '../../shared/engine/math/vec2.ts';
import { Button } from '../../shared/engine/world/input.ts';
import { changeSettings, settings } from '../storage/settings.ts';
import { ACTIONS, exchange } from './bindings.ts';
import { stickButtons } from './devices.ts';
import { heldInputs, type Pad } from './pads.ts';

/** Start opens the menu on every pad, and cannot be bound. */
export const START = 'Button9';

export interface PadAction {
  readonly name: string;
  readonly label: string;
}

/** Each is bound to one direction of an axis, and the opposite direction aims the opposite way. */
export const AIM_ACTIONS: readonly PadAction[] = [
  { name: 'AimRight', label: 'Aim right' },
  { name: 'AimDown', label: 'Aim down' },
];

export const PAD_ACTIONS: readonly PadAction[] = [...ACTIONS, ...AIM_ACTIONS];

const STANDARD_AIM: Readonly<Record<string, string[]>> = { AimRight: ['Axis2+'], AimDown: ['Axis3+'] };

export function inputsOf({ id, isStandard }: Pad, { name }: PadAction): readonly string[] {
  const buttons = ACTIONS.find((action) => action.name === name)?.pad.map((index) => `Button${index}`);
  return settings().pads[id]?.[name] ?? buttons ?? (isStandard ? STANDARD_AIM[name] : []);
}

export function rebindPad(pad: Pad, action: PadAction, slot: number, input: string): void {
  const { pads } = settings();
  const changed = exchange(PAD_ACTIONS, (each) => inputsOf(pad, each), action, slot, input);
  changeSettings({ pads: { ...pads, [pad.id]: { ...pads[pad.id], ...changed } } });
}

export function resetPad({ id }: Pad): void {
  const { [id]: _, ...pads } = settings().pads;
  changeSettings({ pads });
}

const axisOf = (input = ''): number => (input.startsWith('Axis') ? Number.parseInt(input.slice(4), 10) : -1);

export function aimStick(pad: Pad): Vec2 {
  const [x, y] = AIM_ACTIONS.map((action) => {
    const [input] = inputsOf(pad, action);
    return (pad.axes[axisOf(input)] ?? 0) * (input?.endsWith('-') ? -1 : 1);
  });
  return clampLength(vec(x, y), 1);
}

/** The first two axes walk, unless they are bound to something. */
function walkingStick(pad: Pad): Vec2 {
  const bound = PAD_ACTIONS.flatMap((action) => inputsOf(pad, action).map(axisOf));
  const [x, y] = [0, 1].map((axis) => (bound.includes(axis) ? 0 : (pad.axes[axis] ?? 0)));
  return clampLength(vec(x, y), 1);
}

/**
 * Returns the `Button`s that a pad holds. A pad has too few buttons for every action, so one can have two. It then
 * does the later of those that are `offered`: LB is Slow where there is slow motion, and Jump elsewhere.
 */
export function padButtons(pad: Pad, offered = 0): number {
  return heldInputs(pad).reduce(
    (buttons, input) => {
      const bound = ACTIONS.filter((action) => inputsOf(pad, action).includes(input)).map(
        ({ name }) => Button[name],
      );
      return buttons | (bound.filter((button) => button & offered).at(-1) ?? bound[0] ?? 0);
    },
    stickButtons(walkingStick(pad)),
  );
}

const D_PAD = ['D-pad ↑', 'D-pad ↓', 'D-pad ←', 'D-pad →'];
/** In the order of the standard layout. A browser puts a pad's name or its maker's USB number in its id. */
const FAMILIES: readonly (readonly [RegExp, string])[] = [
  [/xbox|045e/i, 'A B X Y LB RB LT RT Back Start L3 R3'],
  [/054c|playstation|dualshock|dualsense/i, '✕ ○ □ △ L1 R1 L2 R2 Share Options L3 R3'],
  [/057e|nintendo|joy-con|pro controller/i, 'B A Y X L R ZL ZR − + L3 R3'],
];

/** Without a pad, and on a standard pad of no known family, the names are Xbox's. Other pads are numbered. */
export function padLabel(pad: Pad | undefined, input: string): string {
  const [, kind, number, sign] = /^(\D*)(\d*)(.*)$/.exec(input) as string[];
  const [, names] = FAMILIES.find(([pattern]) => pattern.test(pad?.id ?? '')) ?? FAMILIES[0];
  const known = kind === 'Button' && pad?.isStandard !== false ? [...names.split(' '), ...D_PAD] : [];
  return known[Number(number)] ?? `${kind} ${Number(number) + 1}${sign}`;
}
