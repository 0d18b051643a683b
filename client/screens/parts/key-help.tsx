// Names a control's keys for the device in use.
import type { JSX } from 'preact';
import { Button } from '../../../shared/world/input.ts';
import { actionsIn, keyLabel, keysOf, PAD_LABELS } from '../../input/bindings.ts';
import { type Control, type DeviceKind, MOVE, RUN } from '../../input/controls.ts';

function keyNames({ button, label, aims }: Control, kind: DeviceKind): string[] {
  const steers = (button & RUN) !== 0;
  const points = (button & Button.Point) !== 0;
  const actions = actionsIn(steers ? button : button & ~MOVE || button);
  if (kind === 'touch') return [points ? 'Touch' : steers ? 'Stick' : aims ? `Drag ${label}` : label];
  if (kind === 'gamepad') {
    if (steers) return ['Left stick'];
    return [
      ...actions.map(({ pad, label }) => PAD_LABELS[pad[0]] ?? label),
      ...(aims ? ['Right stick'] : []),
    ];
  }
  const keys = actions.flatMap((action) => keysOf(action).slice(0, 1).map(keyLabel));
  return points ? ['Mouse', keys.join(' ')] : keys;
}

export function ControlKeys({ control, kind }: { control: Control; kind: DeviceKind }): JSX.Element {
  return (
    <span class="keys">
      {keyNames(control, kind).map((name) => (
        <kbd key={name}>{name}</kbd>
      ))}
    </span>
  );
}

export function KeyHelp({ controls, kind }: { controls: readonly Control[]; kind: DeviceKind }): JSX.Element {
  return (
    <ul class="key-help" aria-label="Controls">
      {controls.map((control) => (
        <li class="row" key={control.label}>
          {control.hint ?? control.label}
          <ControlKeys control={control} kind={kind} />
        </li>
      ))}
    </ul>
  );
}
