// A hero: a gnome with a lamp on his hat.

import { add, addScaled, type Vec2, vec, ZERO } from '../../../shared/engine/math/vec2.ts';
import type { Outfit } from '../../../shared/engine/mode/outfit.ts';
import { all, find, NOBODY } from '../../../shared/engine/world/entities.ts';
import { HERO, type Hero, MOVES } from '../../../shared/modes/caves/state.ts';
import { type Board, getTile, isTunnel } from '../../../shared/physics/grid/board.ts';
import { isPushable } from '../../../shared/physics/grid/cave.ts';
import { type Frame, focusedSeats } from '../../render/frame.ts';
import { drawOutfit } from '../../render/outfits.ts';
import { COLOURS, drawEmblem, seatIdentity } from '../../render/palette.ts';
import type { BoardTiming } from '../../render/physics/falling.ts';
import { drawGlow, drawSprite } from '../../render/sprite.ts';
import type { Surface } from '../../render/viewport.ts';
import { SPRITES } from './sprites.ts';

export const headingOf = (hero: Hero): Vec2 => MOVES[hero.move].direction ?? ZERO;

interface DiggerStyle {
  readonly timing: BoardTiming;
  /** The middle of his cell. */
  readonly at: Vec2;
  readonly isFacingLeft: boolean;
  readonly outfit?: Outfit;
  readonly scale?: number;
  readonly stretch?: number;
}

export function drawDigger(surface: Surface, board: Board, hero: Hero, style: DiggerStyle): void {
  const { fraction, seconds } = style.timing;
  const { at, isFacingLeft, scale = 1, stretch = 1 } = style;
  const identity = seatIdentity(hero.id);
  const tint = identity.colour;
  if (isTunnel(getTile(board, hero))) {
    drawGlow(surface, at, 1.4, tint, 0.8);
    drawSprite(surface, SPRITES.digger, add(at, vec(0, 0.35)), { tint, scale: 0.6, flip: isFacingLeft });
    return;
  }
  const heading = headingOf(hero);
  const isPushing = heading.x !== 0 && isPushable(getTile(board, add(hero, heading)));
  const stride =
    hero.move > 0 && fraction < 1 ? Math.sin((at.x + at.y + (isPushing ? fraction : 0)) * Math.PI) : 0;
  const breath = 0.015 * Math.sin(seconds * 3 + hero.id);

  const { ctx } = surface;
  drawGlow(surface, at, 2.6 * scale, COLOURS.peach, 0.2);
  ctx.save();
  ctx.translate(at.x, at.y + 0.5 * scale);
  ctx.scale(isFacingLeft ? -scale : scale, scale);
  for (const side of [-1, 1]) {
    const boot = addScaled(vec(side * 0.13, 0), vec(Math.abs(heading.x) * 0.16, 0), stride * side);
    drawSprite(surface, SPRITES.boot, add(boot, vec(0, -0.1 * Math.max(0, stride * side))));
  }
  ctx.translate(0, -0.02 - 0.05 * Math.abs(stride));
  ctx.rotate(isPushing ? 0.3 : Math.abs(heading.x) * 0.1);
  const height = stretch + breath - heading.y * 0.05;
  drawSprite(surface, SPRITES.digger, ZERO, { tint, stretch: height });
  drawOutfit(surface, style.outfit, vec(0.01, -0.66 * height), { scale: 0.62, stretch: height });
  drawEmblem(surface, identity, vec(-0.06, -0.92 * stretch), 0.17, COLOURS.paper);
  ctx.restore();
}

/** The hero whose cave is shown large: the player's own, or for a spectator the first. */
export function watchedHero(frame: Frame): Hero | undefined {
  return find(frame.world, HERO, focusedSeats(frame)[0] ?? NOBODY) ?? all(frame.world, HERO)[0];
}
