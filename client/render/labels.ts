// Text and markers at places in the world. Their sizes are in CSS pixels, so they read the same at any zoom.
import { clamp } from '../../shared/engine/math/scalar.ts';
import { add, contains, type Vec2, vec } from '../../shared/engine/math/vec2.ts';
import { isScaleOverridden, toScreen, toWorld } from './camera.ts';
import { type Frame, focusedSeats, isCalledYou, isOnScreen, nameOf } from './frame.ts';
import { COLOURS, FONT, identityOf } from './palette.ts';
import { fillPolygon, stroke } from './shapes.ts';
import { setScreenTransform, type Viewport } from './viewport.ts';

interface LabelStyle {
  readonly colour?: string;
  readonly size?: number;
  /** CSS pixels above the place. */
  readonly lift?: number;
  readonly alpha?: number;
}

export function drawLabel(viewport: Viewport, text: string, at: Vec2, style: LabelStyle = {}): void {
  if (isScaleOverridden(viewport)) return;
  const { colour = COLOURS.paper, size = 14, lift = 0, alpha = 1 } = style;
  const { ctx } = viewport;
  const { x, y } = add(toScreen(viewport, at), viewport.camera.shakeOffset);
  if (x < -size || x > viewport.width + size) return;
  ctx.save();
  setScreenTransform(viewport);
  ctx.globalAlpha = alpha;
  ctx.font = `600 ${size}px ${FONT}`;
  ctx.textAlign = 'center';
  ctx.textBaseline = 'middle';
  ctx.lineJoin = 'round';
  ctx.lineWidth = size / 4;
  ctx.strokeStyle = COLOURS.ink;
  ctx.fillStyle = colour;
  const half = ctx.measureText(text).width / 2 + 4;
  const inside = clamp(x, half, viewport.width - half);
  ctx.strokeText(text, inside, y - lift);
  ctx.fillText(text, inside, y - lift);
  ctx.restore();
}

/** A tag needs this many CSS pixels to each side. Its owner stands below it, so it needs more height than its text. */
const TAG_ROOM = vec(44, 34);
/** A tag that was drawn this recently is still on the screen. */
const TAG_SECONDS = 0.2;

/** Tags that are stacked are this many CSS pixels apart, unless they are further apart than this to the side. */
const STACKED_TAG = vec(60, 15);

/**
 * In a crowd, the lowest seat keeps its tag. The focused seats all keep theirs, which are stacked `step` apart.
 * Returns how many CSS pixels higher the tag goes, or nothing if it is left out.
 */
function claimTagRoom(
  viewport: Viewport,
  frame: Frame,
  seat: number,
  place: Vec2,
  step: number,
): number | undefined {
  const { nameTags, seconds } = viewport;
  const focused = focusedSeats(frame);
  const outranks = (other: number): boolean =>
    focused.includes(other) === focused.includes(seat) ? other < seat : focused.includes(other);
  const room = focused.includes(seat) ? vec(STACKED_TAG.x, step) : TAG_ROOM;
  const neighbours = [...nameTags]
    .filter(
      ([other, tag]) =>
        outranks(other) && seconds - tag.drawnAt < TAG_SECONDS && Math.abs(tag.x - place.x) < room.x,
    )
    .map(([, tag]) => tag.y)
    .sort((a, b) => b - a);
  const y = neighbours.reduce(
    (own, other) => (Math.abs(other - own) < room.y ? other - room.y : own),
    place.y,
  );
  if (y !== place.y && !focused.includes(seat)) return undefined;
  nameTags.set(seat, { x: place.x, y, drawnAt: seconds });
  return place.y - y;
}

/**
 * Draws a seat's name `liftTiles` above a place, as seen on the screen. A lone player's own says "You". `headroom` is
 * the height of what a player has above their name. Returns how far the tag was raised to clear another player's.
 * Both are in CSS pixels.
 */
export function drawNameTag(
  viewport: Viewport,
  frame: Frame,
  seat: number,
  at: Vec2,
  liftTiles = 0,
  headroom = 0,
): number {
  const raised = claimTagRoom(viewport, frame, seat, toScreen(viewport, at), STACKED_TAG.y + headroom);
  if (raised === undefined) return 0;
  const isOwn = isOnScreen(frame, seat);
  const size = clamp(Math.round(viewport.camera.scale * 0.45), 11, 14) + (isOwn ? 2 : 0);
  drawLabel(viewport, isCalledYou(frame, seat) ? 'You' : nameOf(frame, seat), at, {
    colour: isOwn ? COLOURS.paper : identityOf(frame.confirmed, seat).colour,
    size,
    lift: liftTiles * viewport.camera.scale + size * 0.7 + raised,
    alpha: isOwn ? 1 : 0.85,
  });
  return raised;
}

/** If a place is off the screen, draws a triangle at the edge that points to it, and returns where that is. */
export function drawOffscreenMarker(
  viewport: Viewport,
  at: Vec2,
  colour: string,
  size = 8,
): Vec2 | undefined {
  const { ctx, width, height, insets } = viewport;
  const target = toScreen(viewport, at);
  if (isScaleOverridden(viewport) || contains({ x: 0, y: 0, width, height }, target)) return undefined;
  const place = vec(
    clamp(target.x, 2 * size, width - 2 * size),
    clamp(target.y, insets.top + size, height - insets.bottom - 2 * size),
  );
  const angle = Math.atan2(target.y - place.y, target.x - place.x);
  const corners = [angle, angle + 2.4, angle - 2.4].map((to) =>
    vec(size * Math.cos(to), size * Math.sin(to)),
  );
  ctx.save();
  setScreenTransform(viewport);
  fillPolygon(ctx, colour, corners, place);
  ctx.closePath();
  stroke(ctx, COLOURS.ink, size / 8);
  ctx.restore();
  return toWorld(viewport, place);
}
