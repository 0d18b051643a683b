// The players' blocks, and the outline of the cell that the player is steering for.

import { clamp } from '../../../shared/engine/math/scalar.ts';
import { add, rotate, sub, type Vec2, vec } from '../../../shared/engine/math/vec2.ts';
import { all } from '../../../shared/engine/world/entities.ts';
import { Button, directionOf } from '../../../shared/engine/world/input.ts';
import { BLOCK, type RicochetBlock } from '../../../shared/modes/ricochet/state.ts';
import { centreOf } from '../../../shared/physics/grid/tiles.ts';
import { MOVE } from '../../input/devices.ts';
import { directionToScreen } from '../../render/camera.ts';
import { wobble } from '../../render/effects.ts';
import {
  type Frame,
  focusedSeats,
  playerFrame,
  poseOf,
  type ScreenPlayer,
  screenPlayerAt,
} from '../../render/frame.ts';
import { drawNameTag } from '../../render/labels.ts';
import { drawPlayerMarker } from '../../render/markers.ts';
import { drawOutfit, outfitOf } from '../../render/outfits.ts';
import { COLOURS, drawEmblem, seatIdentity } from '../../render/palette.ts';
import { squareAround, strokeRounded } from '../../render/shapes.ts';
import { drawGlow, drawSprite } from '../../render/sprite.ts';
import type { Viewport } from '../../render/viewport.ts';
import { drawShadow } from './board.ts';
import { SPRITES } from './sprites.ts';

const HAT_BADGE = vec(0.02, -0.46);
const HAT_RIM = vec(0, -0.2);
const LEAN_RADIANS = 0.22;
const LEAN_TICKS = 9;

/** Outlines the cell that the player asks for. It follows the input at once, ahead of the block. */
export function drawAim({ ctx }: Viewport, frame: Frame, { seat, input }: ScreenPlayer): void {
  const { buttons, aimX, aimY } = input;
  const at = poseOf(frame, BLOCK, seat);
  if (!at || !(buttons & (MOVE | Button.Point))) return;
  const goal = buttons & MOVE ? add(at, directionOf(buttons)) : centreOf(vec(aimX, aimY));
  strokeRounded(ctx, seatIdentity(seat).colour, 0.08, squareAround(goal, 0.84), 0.2);
}

function leanOf(viewport: Viewport, { tick }: Frame, block: RicochetBlock): number {
  if (viewport.reducesMotion) return 0;
  if (block.movedAt > tick + 1) return Math.sin(viewport.seconds * 18) * LEAN_RADIANS;
  const freshness = clamp(1 - (tick - block.movedAt) / LEAN_TICKS, 0, 1);
  return -directionToScreen(viewport, vec(block.dx, block.dy)).x * freshness * LEAN_RADIANS;
}

/** `touchedAt` holds, by seat, when the ball last hit its block. */
export function drawBlocks(viewport: Viewport, frame: Frame, touchedAt: ReadonlyMap<number, number>): void {
  const placed = all(frame.world, BLOCK)
    .map((block) => ({ block, at: poseOf(frame, BLOCK, block.id) ?? centreOf(block) }))
    .sort((a, b) => directionToScreen(viewport, sub(a.at, b.at)).y);
  for (const { block, at } of placed) {
    const identity = seatIdentity(block.id);
    const angle = leanOf(viewport, frame, block);
    const stretch = wobble(viewport, viewport.seconds - (touchedAt.get(block.id) ?? 0), 0.3);
    if (focusedSeats(frame).includes(block.id)) drawGlow(viewport, at, 1.7, COLOURS.paper, 0.45);
    drawShadow(viewport, at, 1, 0.22);
    drawSprite(viewport, SPRITES.block, at, { tint: identity.colour, angle, stretch });
    const placeOf = ({ x, y }: Vec2): Vec2 => add(at, rotate(vec(x, y * stretch), angle + viewport.upright));
    drawOutfit(viewport, outfitOf(frame, block.id), placeOf(HAT_RIM), { scale: 0.8, angle, stretch });
    drawEmblem(viewport, identity, placeOf(HAT_BADGE), 0.34, COLOURS.ink);
  }
  for (const { block, at } of placed) {
    drawNameTag(viewport, frame, block.id, at, 1);
    const player = screenPlayerAt(frame, block.id);
    if (player) drawPlayerMarker(viewport, playerFrame(frame, player), at, 1, block.placedAt);
  }
}
