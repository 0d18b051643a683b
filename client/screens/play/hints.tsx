// One hint at a time, when its control first matters. Using the control ends it for good.
import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { Control } from '../../input/controls.ts';
import type { Devices } from '../../input/devices.ts';
import type { Frame } from '../../render/frame.ts';
import { changeSettings, settings } from '../../settings.ts';
import { ControlKeys } from '../parts/key-help.tsx';

const MIN_SHOWN_MS = 4000;
/** A hint that is ignored makes way for the next, and comes back in another match. */
const MAX_SHOWN_MS = 10_000;

export interface HintsProps {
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
          <ControlKeys control={state.shown} kind={devices.kind} />
          {state.shown.hint ?? state.shown.label}
        </p>
      )}
    </div>
  );
}
