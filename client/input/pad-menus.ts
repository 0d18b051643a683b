// Any gamepad works the menus. Directions move the focus, A presses, B goes back and Start is Escape.
import { directionOf } from '../../shared/engine/world/input.ts';
import { MOVE } from './devices.ts';
import { padButtons, START } from './pad-bindings.ts';
import { connectedPads, consumePresses, heldInputs, isHeldFor, type Pad } from './pads.ts';

const [CONFIRM, BACK] = ['Button0', 'Button1'];
const FOCUSABLE = 'button:enabled, a[href], input:enabled, select:enabled, summary, [tabindex="0"]';
/** The first of these that is on the page has the pad. A match in play has none of them. */
const MENUS = ['dialog[open]', '.screen', '.viewer', '.test-result'];
const REPEAT_AFTER_MS = 400;
const REPEAT_EVERY_MS = 110;
/** A slider with many steps, such as a replay's timeline, is crossed in this many presses. */
const SLIDER_PRESSES = 40;
const SCROLL_PIXELS = 80;

function adjustField(field: Element | null, step: number): boolean {
  if (field instanceof HTMLSelectElement) {
    const options = [...field.options].filter(({ disabled, selected }) => selected || !disabled);
    const next = options.at((options.findIndex(({ selected }) => selected) + step) % options.length);
    if (next) next.selected = true;
  } else if (field instanceof HTMLInputElement && field.type === 'range') {
    const steps = (Number(field.max) - Number(field.min)) / Number(field.step || 1);
    field.stepUp(step * Math.ceil(steps / SLIDER_PRESSES));
  } else return false;
  for (const type of ['input', 'change']) field.dispatchEvent(new Event(type, { bubbles: true }));
  return true;
}

/** Returns whether the box could scroll any further that way. */
function scrollBox(box: Element, step: number): boolean {
  const before = box.scrollTop;
  box.scrollTop += step * SCROLL_PIXELS;
  return box.scrollTop !== before;
}

function moveFocus(menu: Element, buttons: number): void {
  const { x, y } = directionOf(buttons);
  const items = [...menu.querySelectorAll<HTMLElement>(FOCUSABLE)].filter(
    (item) =>
      (item.checkVisibility?.({ visibilityProperty: true }) ?? item.offsetParent) && !item.closest('[inert]'),
  );
  const place = items.indexOf(document.activeElement as HTMLElement);
  if (place >= 0 && (x ? adjustField(items[place], x) : scrollBox(items[place], y))) return;
  const step = y || x;
  items.at(place < 0 ? Math.min(step, 0) : (place + step) % items.length)?.focus();
}

function pressFocused(menu: Element): void {
  const focused = document.activeElement;
  if (!(focused instanceof HTMLElement && menu.contains(focused) && focused.matches(FOCUSABLE)))
    menu.querySelector<HTMLElement>('.primary')?.click();
  else if (focused instanceof HTMLSelectElement) adjustField(focused, 1);
  else focused.click();
}

const currentMenu = (): Element | undefined =>
  MENUS.map((selector) => [...document.querySelectorAll(selector)].at(-1)).find(Boolean);

/** Returns whether the pad did anything. Start acts when it is let go, since holding it joins a room as a further player. */
function workMenu(pad: Pad, directions: number): boolean {
  const [confirms, goesBack] = [CONFIRM, BACK].map((input) => pad.pressed.includes(input));
  const escapes = pad.released.includes(START);
  if (!(confirms || goesBack || escapes || directions)) return false;
  document.documentElement.dataset.gamepad = '';
  const menu = currentMenu();
  if (menu instanceof HTMLDialogElement && (goesBack || escapes)) menu.close();
  else if (escapes) dispatchEvent(new KeyboardEvent('keydown', { code: 'Escape' }));
  else if (menu && goesBack) menu.querySelector<HTMLElement>('a[href="./"]')?.click();
  else if (menu && confirms) pressFocused(menu);
  else if (menu) moveFocus(menu, directions);
  // The button that closes a menu must not also jump.
  if (menu && (confirms || goesBack)) consumePresses(pad);
  return true;
}

function isRepeating(pad: Pad, directions: number, nowMs: number): boolean {
  // Each change of a list may be a request, of which a server takes only a few a second.
  if (directionOf(directions).x !== 0 && document.activeElement instanceof HTMLSelectElement) return false;
  return heldInputs(pad).every((input) => isHeldFor(pad, input, REPEAT_AFTER_MS, nowMs));
}

/** Returns a listener for the pads. A direction that is held repeats, in the menu in which it was pressed. */
export function createMenuNavigator(): (nowMs: number) => void {
  const before = new WeakMap<Pad, number>();
  let last: { pad: Pad; menu?: Element; atMs: number } | undefined;

  function directionsOf(pad: Pad, nowMs: number): number {
    const held = padButtons(pad) & MOVE;
    const fresh = held & ~(before.get(pad) ?? 0);
    before.set(pad, held);
    const isDue = held && last?.pad === pad && last.menu && nowMs - last.atMs >= REPEAT_EVERY_MS;
    const repeats =
      isDue && last?.menu === currentMenu() && heldInputs(pad).length > 0 && isRepeating(pad, held, nowMs);
    if (fresh || repeats) last = { pad, menu: currentMenu(), atMs: nowMs };
    return repeats ? held : fresh;
  }

  return (nowMs) => {
    const pads = connectedPads();
    const directions = pads.map((pad) => directionsOf(pad, nowMs));
    // One pad acts in a frame, since a driver may show the same pad twice.
    pads.some((pad, index) => workMenu(pad, directions[index]));
  };
}
