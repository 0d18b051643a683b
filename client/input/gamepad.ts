// Gamepads, in a match and in the menus.
import { clampLength, length, type Vec2, vec } from '../../shared/engine/math/vec2.ts';
import { Button, directionOf } from '../../shared/engine/world/input.ts';
import { buttonsWhere } from './bindings.ts';
import { aim, clearAim, type Devices, hold, isPushed, MOVE, stickButtons } from './devices.ts';

const TOOLS = Button.Primary | Button.Secondary | Button.Tertiary;
/** An aim is kept this long after the stick and the tools are let go. */
const AIM_MEMORY_MS = 600;

interface GamepadState {
  /** The left stick and the buttons, as `Button`s. */
  readonly buttons: number;
  readonly right: Vec2;
  isDown(index: number): boolean;
}

/** Merges all gamepads into one, or returns null if there is none. Without a secure context, a browser may offer none. */
function readGamepads(): GamepadState | null {
  const pads = [...(navigator.getGamepads?.() ?? [])].filter((pad) => pad !== null);
  if (pads.length === 0) return null;
  const stickAt = (axis: number): Vec2 =>
    pads
      .map(({ axes }) => clampLength(vec(axes[axis] ?? 0, axes[axis + 1] ?? 0), 1))
      .reduce((a, b) => (length(b) > length(a) ? b : a));
  const isDown = (index: number): boolean => pads.some(({ buttons }) => buttons[index]?.pressed);

  return {
    buttons: stickButtons(stickAt(0)) | buttonsWhere(({ pad }) => pad.some(isDown)),
    right: stickAt(2),
    isDown,
  };
}

/** Call it every frame: gamepads send no events. */
export function pollGamepad(devices: Devices, nowMs: number): void {
  const pad = devices.isActive() && document.hasFocus() ? readGamepads() : null;
  const isAiming = pad !== null && isPushed(pad.right);
  if (isAiming || (devices.held.get('gamepad') ?? 0) & TOOLS) devices.aimedAtMs = nowMs;
  else if (devices.kind === 'gamepad' && nowMs - devices.aimedAtMs > AIM_MEMORY_MS) clearAim(devices);
  if (pad && (pad.buttons || isAiming)) {
    Object.assign(devices, { kind: 'gamepad', pointer: null, isPointing: false });
    aim(devices, pad.right);
  }
  hold(devices, 'gamepad', pad?.buttons ?? 0);
}

const [PAD_A, PAD_B, PAD_START] = [0, 1, 9];
const FOCUSABLE = 'button:enabled, a[href], input:enabled, select:enabled, summary';

function adjustField(field: HTMLElement, step: number): boolean {
  if (field instanceof HTMLSelectElement) {
    field.selectedIndex = (field.selectedIndex + step + field.length) % field.length;
  } else if (field instanceof HTMLInputElement && field.type === 'range') field.stepUp(step);
  else return false;
  field.dispatchEvent(new Event('change', { bubbles: true }));
  return true;
}

function moveFocus(menu: Element, buttons: number): void {
  const { x, y } = directionOf(buttons);
  const items = [...menu.querySelectorAll<HTMLElement>(FOCUSABLE)].filter(
    (item) => item.checkVisibility?.() ?? item.offsetParent,
  );
  const place = items.indexOf(document.activeElement as HTMLElement);
  if (place >= 0 && x && adjustField(items[place], x)) return;
  items[place < 0 ? 0 : (place + (y || x) + items.length) % items.length]?.focus();
}

function pressFocused(menu: Element): void {
  const focused = document.activeElement;
  if (focused instanceof HTMLElement && menu.contains(focused) && focused.matches(FOCUSABLE)) focused.click();
  else menu.querySelector<HTMLElement>('.primary')?.click();
}

/** Returns a function to call every frame. Directions move the focus, A presses, B closes and Start is Escape. */
export function createMenuNavigator(): () => void {
  let before = 0;
  return () => {
    const pad = readGamepads();
    const bit = (index: number, button: number): number => (pad?.isDown(index) ? button : 0);
    const buttons =
      ((pad?.buttons ?? 0) & MOVE) |
      bit(PAD_A, Button.Primary) |
      bit(PAD_B, Button.Secondary) |
      bit(PAD_START, Button.Pause);
    const pressed = buttons & ~before;
    before = buttons;
    if (!pressed) return;
    document.documentElement.dataset.gamepad = '';
    const dialog = document.querySelector<HTMLDialogElement>('dialog[open]');
    const menu = dialog ?? document.querySelector('.screen');
    if (dialog && pressed & (Button.Secondary | Button.Pause)) dialog.close();
    else if (pressed & Button.Pause) dispatchEvent(new KeyboardEvent('keydown', { code: 'Escape' }));
    else if (menu && pressed & Button.Primary) pressFocused(menu);
    else if (menu && pressed & MOVE) moveFocus(menu, pressed);
  };
}
