// Works the menus from a gamepad: directions move the focus, A presses, B closes and Start is Escape.
import { Button, directionOf } from '../../shared/world/input.ts';
import { everyFrame } from '../render/projector.ts';
import { MOVE } from './controls.ts';
import { readGamepads } from './gamepad.ts';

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

export function navigateMenusByGamepad(): void {
  let before = 0;
  everyFrame(() => {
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
  });
}
