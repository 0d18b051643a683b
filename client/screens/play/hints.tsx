// Teaches the controls: one hint at a time, when its control first matters. Using the control ends it for good.
import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { Button } from '../../../shared/engine/world/input.ts';
import { actionsIn, keyLabel, keysOf, PAD_LABELS } from '../../input/bindings.ts';
import { type DeviceKind, type Devices, MOVE, RUN } from '../../input/devices.ts';
import type { Frame } from '../../render/frame.ts';
import type { Control } from '../../render/view.ts';
import { changeSettings, settings } from '../../storage/settings.ts';
import { Keys } from '../../ui/fields.tsx';

const MIN_SHOWN_MS = 4000;
/** A hint that is ignored makes way for the next, and comes back in another match. */
const MAX_SHOWN_MS = 10_000;

/** Names a control's keys on the device that is in use. */
export function keyNames({ button, label, aims }: Control, kind: DeviceKind): string[] {
  const steers = (button & RUN) !== 0;
  const points = (button & Button.Point) !== 0;
  const actions = actionsIn(steers ? button : button & ~MOVE || button);
  if (kind === 'touch') return [points ? 'Touch' : steers ? 'Stick' : aims ? `Drag ${label}` : label];
  if (kind === 'gamepad') {
    if (steers) return ['Left stick'];
    const names = actions.map(({ pad, label }) => PAD_LABELS[pad[0]] ?? label);
    return aims ? [...names, 'Right stick'] : names;
  }
  const keys = actions.flatMap((action) => keysOf(action).slice(0, 1).map(keyLabel));
  return points ? ['Mouse', keys.join(' ')] : keys;
}

interface HintsProps {
  readonly controls: readonly Control[];
  readonly devices: Devices;
  readonly frame: Frame;
}

export function Hints({ controls, devices, frame }: HintsProps): JSX.Element {
  const state = useRef({
    shown: undefined as Control | undefined,
    sinceMs: 0,
    ignored: [] as string[],
  }).current;
  const keyOf = ({ label }: Control): string => `${frame.world.setup.mode} ${devices.kind} ${label}`;
  const isWanted = (control: Control): boolean =>
    ![...settings().learnt, ...state.ignored].includes(keyOf(control)) && (control.matters?.(frame) ?? true);

  useEffect(() => {
    const { shown } = state;
    const shownMs = performance.now() - state.sinceMs;
    const isLearnt = shown && shownMs > MIN_SHOWN_MS && devices.used & shown.button;
    if (shown && !isLearnt && shownMs < MAX_SHOWN_MS) return;
    state.shown = undefined;
    if (shown) state.ignored.push(keyOf(shown));
    if (isLearnt) changeSettings({ learnt: [...settings().learnt, keyOf(shown)] });
    Object.assign(state, { shown: controls.find(isWanted), sinceMs: performance.now() });
  });

  return (
    <div class="hints" role="status">
      {state.shown && (
        <p class="chip" key={state.shown.label}>
          <Keys names={keyNames(state.shown, devices.kind)} />
          {state.shown.hint ?? state.shown.label}
        </p>
      )}
    </div>
  );
}
