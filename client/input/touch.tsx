// Touch controls, laid out from a view's own list: a stick for the left thumb and buttons for the right.

import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { clampLength, scale, sub, type Vec2, ZERO } from '../../shared/engine/math/vec2.ts';
import type { TouchControl } from '../../shared/engine/mode/device.ts';
import { Button } from '../../shared/engine/world/input.ts';
import { aim, clearAim, type Devices, hold, isPushed, MOVE, point, RUN, stickButtons } from './devices.ts';
import { preventFling } from './fling.ts';
import { pointerPosition } from './keyboard.ts';

const STICK_RADIUS_PIXELS = 48;
/** A hook flies the moment its button is down, so an aiming button gives the thumb this long to start its drag. */
export const DRAG_WAIT_MS = 120;
const MINOR_BUTTONS = Button.Restart | Button.Pause | Button.Advance | Button.Slow;

interface TouchAreaProps {
  readonly class: string;
  readonly label?: string;
  /** Called when the finger lands and whenever it moves. `stick` is how far it has moved, up to 1. */
  onDrag(stick: Vec2, event: PointerEvent): void;
  onRelease(): void;
}

/** Follows one finger. Its knob moves by CSS variables, without rendering the component again. */
function TouchArea({ class: className, label, onDrag, onRelease }: TouchAreaProps): JSX.Element {
  const finger = useRef<{ id: number; start: Vec2 } | null>(null);
  const show = (element: HTMLElement, stick: Vec2): void => {
    element.classList.toggle('held', finger.current !== null);
    element.style.setProperty('--x', `${stick.x}`);
    element.style.setProperty('--y', `${stick.y}`);
  };
  const onMove = (event: PointerEvent): void => {
    if (finger.current?.id !== event.pointerId) return;
    const element = event.currentTarget as HTMLElement;
    const moved = sub(pointerPosition(element, event), finger.current.start);
    const stick = clampLength(scale(moved, 1 / STICK_RADIUS_PIXELS), 1);
    show(element, stick);
    onDrag(stick, event);
  };
  const onDown = (event: PointerEvent): void => {
    const element = event.currentTarget as HTMLElement;
    event.preventDefault();
    element.setPointerCapture(event.pointerId);
    finger.current = { id: event.pointerId, start: pointerPosition(element, event) };
    onMove(event);
  };
  const onUp = (event: PointerEvent): void => {
    if (finger.current?.id !== event.pointerId) return;
    finger.current = null;
    show(event.currentTarget as HTMLElement, ZERO);
    onRelease();
  };
  return (
    <div
      class={className}
      onPointerDown={onDown}
      onPointerMove={onMove}
      onPointerUp={onUp}
      onPointerCancel={onUp}
    >
      {label}
    </div>
  );
}

const isSteering = ({ button }: TouchControl): boolean => (button & RUN) !== 0;

interface TrayProps {
  readonly devices: Devices;
  readonly controls: readonly TouchControl[];
  /** If set, an aiming button does not wait for a drag. */
  readonly pressesAtOnce?: boolean;
}

function TouchButton({
  devices,
  control,
  pressesAtOnce,
}: Omit<TrayProps, 'controls'> & { control: TouchControl }): JSX.Element {
  const { button, label, aims } = control;
  const holder = `touch ${label}`;
  const wait = useRef<ReturnType<typeof setTimeout>>(undefined);
  const press = (): void => {
    clearTimeout(wait.current);
    wait.current = undefined;
    hold(devices, holder, button & ~MOVE || button);
  };
  const onDrag = (stick: Vec2, { type }: PointerEvent): void => {
    if (!aims) press();
    else if (type === 'pointerdown') {
      clearAim(devices);
      clearTimeout(wait.current);
      if (pressesAtOnce) press();
      else wait.current = setTimeout(press, DRAG_WAIT_MS);
    } else if (isPushed(stick)) {
      aim(devices, stick);
      press();
    }
  };
  const onRelease = (): void => {
    // A tap that was shorter than the wait still counts.
    if (wait.current !== undefined) press();
    hold(devices, holder, 0);
  };
  useEffect(() => () => clearTimeout(wait.current), []);
  const className = aims ? 'touch-button aims' : 'touch-button';
  return <TouchArea class={className} label={label} onDrag={onDrag} onRelease={onRelease} />;
}

export function TouchTray({ devices, controls, pressesAtOnce }: TrayProps): JSX.Element {
  const steering = controls.find(isSteering)?.button ?? 0;
  const buttonsOf = (isMinor: boolean): JSX.Element[] =>
    controls
      .filter((control) => !isSteering(control) && Boolean(control.button & MINOR_BUTTONS) === isMinor)
      .map((control) => <TouchButton key={control.label} {...{ devices, control, pressesAtOnce }} />);
  return (
    <div class="touch-tray" onTouchMove={preventFling}>
      {steering !== 0 && !(steering & Button.Point) && (
        <TouchArea
          class="touch-stick"
          onDrag={(stick) => hold(devices, 'touch stick', stickButtons(stick) & steering)}
          onRelease={() => hold(devices, 'touch stick', 0)}
        />
      )}
      <div class="touch-buttons">
        <div class="minor">{buttonsOf(true)}</div>
        <div class="major">{buttonsOf(false)}</div>
      </div>
    </div>
  );
}

/** The tray, over a world that can be touched too. */
export function TouchControls({ devices, controls }: TrayProps): JSX.Element {
  const touchWorld = (_: Vec2, event: PointerEvent): void => {
    point(devices, pointerPosition(event.currentTarget as Element, event));
    hold(devices, 'touch world', controls.find(({ aims }) => aims)?.button ?? 0);
  };
  return (
    <div class="touch" onTouchMove={preventFling}>
      <TouchArea class="touch-world" onDrag={touchWorld} onRelease={() => hold(devices, 'touch world', 0)} />
      <TouchTray devices={devices} controls={controls} />
    </div>
  );
}
