// Which brush each player holds in the sandbox, and how their devices move it and paint with it.
import { positionOf } from '../../../shared/engine/math/fixed.ts';
import { clamp } from '../../../shared/engine/math/scalar.ts';
import {
  add,
  addScaled,
  contains,
  distance,
  equals,
  inflate,
  normalize,
  scale,
  type Vec2,
  vec,
  ZERO,
} from '../../../shared/engine/math/vec2.ts';
import { find } from '../../../shared/engine/world/entities.ts';
import { Button, directionOf, type Input, MOVE, NO_INPUT } from '../../../shared/engine/world/input.ts';
import { overviewOf } from '../../../shared/engine/world/overview.ts';
import type { World } from '../../../shared/engine/world/world.ts';
import { Brush, paintInput, radiusOf, type Touch } from '../../../shared/modes/wildfire/brushes.ts';
import { VIEW_RADIUS_TILES } from '../../../shared/modes/wildfire/interest.ts';
import { OVERVIEW_BUTTON } from '../../../shared/modes/wildfire/overview.ts';
import { FIREFIGHTER, isSandbox, isUnderground, rectCentre } from '../../../shared/modes/wildfire/state.ts';
import { cellOf } from '../../../shared/physics/grid/tiles.ts';
import type { DeviceState } from '../../input/devices.ts';
import { type Frame, perSeat } from '../../render/frame.ts';
import { COLOURS } from '../../render/palette.ts';
import { levelOf } from './ground.ts';

/** These change what the page holds, and are not sent as they are. */
export const NEXT_BRUSH_BUTTON = Button.Slow;
export const NEXT_SIZE_BUTTON = Button.Advance;
export const ZOOM_BUTTON = Button.Pause;
const PAGE_BUTTONS = NEXT_BRUSH_BUTTON | NEXT_SIZE_BUTTON | ZOOM_BUTTON;

export interface BrushStyle {
  readonly brush: Brush;
  readonly label: string;
  readonly colour: string;
  /** SVG path data, 24 units square. */
  readonly icon: string;
}

export const BRUSHES: readonly BrushStyle[] = [
  {
    brush: Brush.Fire,
    label: 'Fire',
    colour: '#ff9430',
    icon: 'M12 3c1 4 6 6 6 12a6 6 0 0 1-12 0c0-2 1-4 2.5-5 0 2 1 3 2 3C11 10 10 6 12 3z',
  },
  { brush: Brush.Forest, label: 'Forest', colour: '#4fb883', icon: 'M12 3l5 7h-2l4 7H5l4-7H7zM12 17v4' },
  {
    brush: Brush.Grass,
    label: 'Grass',
    colour: '#b5dc6c',
    icon: 'M7 20c0-4-1-7-3-9M12 20c0-6 0-11 2-15M16 20c0-3 1-6 4-8',
  },
  {
    brush: Brush.Water,
    label: 'Water',
    colour: COLOURS.water,
    icon: 'M12 3c3 5 6 8 6 12a6 6 0 0 1-12 0c0-4 3-7 6-12z',
  },
  { brush: Brush.Wall, label: 'Wall', colour: '#b9bce0', icon: 'M3 6h18v13H3zM3 12.5h18M9 6v6M15 13v6' },
  {
    brush: Brush.Wind,
    label: 'Wind',
    colour: COLOURS.paper,
    icon: 'M3 10h10a3 3 0 1 0-3-3M3 15h15a3 3 0 1 1-3 3',
  },
];

export const SIZE_NAMES = ['Fine', 'Small', 'Large', 'Huge'];
/** For each of those, how many sizes it is above the finest of the zoomed-out view. Each size doubles the radius. */
const FAR_SIZE_STEPS = [0, 2, 4, 5];
/** A world with larger dots than this is too large to walk, and so opens zoomed out. */
const MAX_WALKED_TILES_PER_DOT = 2;
const AHEAD_TILES = 5;
const STICK_REACH_TILES = 12;
/** In lengths of the land. The cursor starts slowly, so that it can be placed. */
const CURSOR_SPEED_PER_SECOND = 0.5;
const CURSOR_START_SECONDS = 0.6;

export interface BrushState {
  /** With none, the tools are the firefighter's own. */
  held?: BrushStyle;
  /** An index in SIZE_NAMES. */
  size: number;
  isZoomedOut: boolean;
  /** Where the brush is, or null where a finger has left the screen. */
  cursor: Vec2 | null;
  isPainting: boolean;
  /** The tick in which fire was first painted from far above. */
  firstFireAt?: number;
  buttons: number;
  readAt: number;
  steeredSeconds: number;
}

const states = new WeakMap<object, (seat: number) => BrushState>();

function createState(world: World): BrushState {
  const isVast = overviewOf(world).tilesPerDot > MAX_WALKED_TILES_PER_DOT;
  const start = isVast ? { held: BRUSHES[0], size: 3, isZoomedOut: true } : { size: 1, isZoomedOut: false };
  return { ...start, cursor: null, isPainting: false, buttons: 0, readAt: 0, steeredSeconds: 0 };
}

/** The scene and the toolbar share it. It lasts for a match. */
export function brushStateOf({ match, confirmed }: Frame, seat: number): BrushState {
  const stateOf = states.get(match) ?? perSeat(() => createState(confirmed));
  states.set(match, stateOf);
  return stateOf(seat);
}

export const holdsBrush = (frame: Frame): boolean =>
  isSandbox(frame.world) && brushStateOf(frame, frame.seat).held !== undefined;

export function nextSize(state: BrushState): void {
  state.size = (state.size + 1) % SIZE_NAMES.length;
}

/** A brush looks about as large on the screen in both views. */
function sizeOf({ size, isZoomedOut }: BrushState, world: World): number {
  return isZoomedOut
    ? Math.max(0, Math.log2(overviewOf(world).tilesPerDot) - 1) + FAR_SIZE_STEPS[size]
    : size;
}

export const brushRadius = (state: BrushState, world: World): number =>
  radiusOf({ brush: state.held?.brush ?? Brush.Travel, size: sizeOf(state, world) });

function clampTo(world: World, { x, y }: Vec2): Vec2 {
  const { width, height } = levelOf(world, false);
  return vec(clamp(x, 0, width - 1), clamp(y, 0, height - 1));
}

function steerCursor(state: BrushState, device: DeviceState, world: World, seconds: number): Vec2 | null {
  const land = levelOf(world, false);
  const direction = normalize(directionOf(device.buttons));
  state.steeredSeconds = equals(direction, ZERO) ? 0 : state.steeredSeconds + seconds;
  if (device.pointer && (device.isPointing || device.kind === 'touch')) return device.pointer;
  const speed = CURSOR_SPEED_PER_SECOND * clamp(state.steeredSeconds / CURSOR_START_SECONDS, 0.15, 1);
  return clampTo(world, addScaled(state.cursor ?? rectCentre(land), direction, speed * land.width * seconds));
}

function cursorNear(device: DeviceState, world: World, seat: number): Vec2 | null {
  const firefighter = find(world, FIREFIGHTER, seat);
  if (!firefighter || isUnderground(world, positionOf(firefighter))) return null;
  const ahead = scale(normalize(directionOf(firefighter.facing)), AHEAD_TILES);
  return (
    device.pointer ??
    add(positionOf(firefighter), device.stick ? scale(device.stick, STICK_REACH_TILES) : ahead)
  );
}

/** A finger on the world holds the first tool that aims, which in the sandbox is the torch. */
const isPressed = ({ kind, buttons, pointer }: DeviceState): boolean =>
  kind === 'touch' ? !!pointer && (buttons & Button.Tertiary) !== 0 : (buttons & Button.Primary) !== 0;

function changeTools(state: BrushState, pressed: number): void {
  if (pressed & NEXT_BRUSH_BUTTON) state.held = BRUSHES[state.held ? BRUSHES.indexOf(state.held) + 1 : 0];
  if (pressed & NEXT_SIZE_BUTTON) nextSize(state);
  if (pressed & ZOOM_BUTTON) state.isZoomedOut = !state.isZoomedOut;
}

/** Returns the touch that the devices make now, if any. */
function readTouch(
  state: BrushState,
  device: DeviceState,
  { world, seat }: Frame,
  seconds: number,
): Touch | undefined {
  const before = state.cursor;
  const cursor = state.isZoomedOut
    ? steerCursor(state, device, world, seconds)
    : cursorNear(device, world, seat);
  state.cursor = device.kind === 'touch' && !isPressed(device) ? null : cursor;
  if (!cursor) return undefined;
  const travels =
    state.isZoomedOut && (device.buttons & Button.Secondary || (!state.held && isPressed(device)));
  const brush = travels ? Brush.Travel : isPressed(device) && state.held?.brush;
  // A stroke that leaves the land ends at its edge, and one that passes through a portal begins anew.
  const isOnLand = [cursor, state.isPainting && before].some(
    (at) => at && contains(inflate(levelOf(world, false), 1), at),
  );
  const hasJumped =
    !state.isZoomedOut && state.isPainting && before && distance(before, cursor) > 2 * VIEW_RADIUS_TILES;
  if (!brush || !isOnLand || hasJumped) return undefined;
  return { ...cellOf(clampTo(world, cursor)), brush, size: sizeOf(state, world) };
}

/**
 * `toolInput` is what the devices would do with no brush. `isZooming` says that the camera is between the two views,
 * and so moves the land under the pointer.
 */
export function readBrushInput(
  device: DeviceState,
  frame: Frame,
  toolInput: Input,
  now: number,
  isZooming: boolean,
): Input {
  const state = brushStateOf(frame, frame.seat);
  const wasZoomedOut = state.isZoomedOut;
  changeTools(state, device.buttons & ~state.buttons);
  const touch = readTouch(state, device, frame, Math.min(0.1, now - state.readAt));
  const paints = touch && !isZooming && wasZoomedOut === state.isZoomedOut;
  Object.assign(state, { buttons: device.buttons, readAt: now, isPainting: !!paints });
  const view = state.isZoomedOut ? OVERVIEW_BUTTON : 0;
  if (paints) {
    const input = paintInput(touch);
    if (touch.brush === Brush.Fire && state.isZoomedOut) state.firstFireAt ??= frame.confirmed.tick;
    if (touch.brush === Brush.Travel) state.isZoomedOut = false;
    return { ...input, buttons: input.buttons | (state.isZoomedOut ? view : device.buttons & MOVE) };
  }
  if (state.isZoomedOut || isZooming) return { ...NO_INPUT, buttons: view };
  const brushButtons = state.held && isPressed(device) ? Button.Primary | Button.Tertiary : 0;
  return { ...toolInput, buttons: toolInput.buttons & ~PAGE_BUTTONS & ~brushButtons };
}
