// Teaches the controls: one hint at a time, when its control first matters. Using the control ends it for good.
import './hints.css';
import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { Button } from '../../../shared/engine/world/input.ts';
import { actionsIn, keyLabel, keysOf } from '../../input/bindings.ts';
import { type Devices, MOVE, RUN } from '../../input/devices.ts';
import { AIM_ACTIONS, inputsOf, padLabel } from '../../input/pad-bindings.ts';
import { type Frame, nameOf, playerFrame, screenPlayers } from '../../render/frame.ts';
import { Emblem } from '../../render/hud.tsx';
import { identityOf } from '../../render/palette.ts';
import type { Control } from '../../render/view.ts';
import { changeSettings, settings } from '../../storage/settings.ts';
import { Keys } from '../../ui/fields.tsx';

const MIN_SHOWN_MS = 4000;
/** A hint that is ignored makes way for the next, and comes back in another match. */
const MAX_SHOWN_MS = 10_000;

/** Names a control's keys on the device that is in use. */
export function keyNames({ button, label, aims }: Control, { kind, keySet, pad }: Devices): string[] {
  const steers = (button & RUN) !== 0;
  const points = (button & Button.Point) !== 0;
  const actions = actionsIn(steers ? button : button & ~MOVE || button);
  if (kind === 'touch') return [points ? 'Touch' : steers ? 'Stick' : aims ? `Drag ${label}` : label];
  if (kind === 'gamepad') {
    if (steers || !pad) return steers ? ['Left stick'] : [];
    const names = actions.flatMap((action) =>
      inputsOf(pad, action)
        .slice(0, 1)
        .map((input) => padLabel(pad, input)),
    );
    return aims && inputsOf(pad, AIM_ACTIONS[0]).length > 0 ? [...names, 'Right stick'] : names;
  }
  const keys = actions.flatMap((action) =>
    keysOf(action, keySet ?? 'whole')
      .slice(0, 1)
      .map(keyLabel),
  );
  return points && keySet !== 'second' ? ['Mouse', keys.join(' ')] : keys;
}

interface HintProps {
  readonly controls: readonly Control[];
  readonly devices: Devices;
  /** With this player's seat. */
  readonly frame: Frame;
  readonly local: number;
  readonly showsName: boolean;
}

function Hint({ controls, devices, frame, local, showsName }: HintProps): JSX.Element | null {
  const state = useRef({
    shown: undefined as Control | undefined,
    sinceMs: 0,
    ignored: [] as string[],
  }).current;
  const keyOf = ({ label }: Control): string =>
    `${frame.world.setup.mode} ${devices.kind} ${label}${local > 0 ? ` ${local}` : ''}`;
  const isWanted = (control: Control): boolean =>
    !(control.isInHud && devices.kind === 'touch') &&
    ![...settings().learnt, ...state.ignored].includes(keyOf(control)) &&
    !control.isOff?.(frame) &&
    (control.matters?.(frame) ?? true);

  useEffect(() => {
    if (state.shown?.isOff?.(frame)) state.shown = undefined;
    const { shown } = state;
    const shownMs = performance.now() - state.sinceMs;
    const isLearnt = shown && shownMs > MIN_SHOWN_MS && devices.used & shown.button;
    if (shown && !isLearnt && shownMs < MAX_SHOWN_MS) return;
    state.shown = undefined;
    if (shown) state.ignored.push(keyOf(shown));
    if (isLearnt) changeSettings({ learnt: [...settings().learnt, keyOf(shown)] });
    Object.assign(state, { shown: controls.find(isWanted), sinceMs: performance.now() });
  });

  const names = state.shown ? keyNames(state.shown, devices) : [];
  if (!state.shown || names.length === 0) return null;
  return (
    <p class="chip" key={state.shown.label}>
      {showsName && <Emblem of={identityOf(frame.confirmed, frame.seat)} />}
      {showsName && <bdi>{nameOf(frame, frame.seat)}</bdi>}
      <Keys names={names} />
      {state.shown.hint ?? state.shown.label}
    </p>
  );
}

/** `devices` are by the number of the local player. */
export function Hints(props: {
  controls: readonly Control[];
  devices: readonly Devices[];
  frame: Frame;
}): JSX.Element {
  const { controls, devices, frame } = props;
  const players = screenPlayers(frame);
  const showsName = players.length > 1;
  return (
    <div class={showsName ? 'hints several' : 'hints'} role="status">
      {players.map((player) => {
        const { local } = player;
        if (local === undefined) return null;
        return (
          <Hint
            key={local}
            {...{ controls, local, showsName }}
            devices={devices[local]}
            frame={playerFrame(frame, player)}
          />
        );
      })}
    </div>
  );
}
