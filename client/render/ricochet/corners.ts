import { TAU } from '../../../shared/math/trig.ts';
import { cornerCentre } from '../../../shared/modes/ricochet/board.ts';
import { CORNER, cornerArea, isTogether, type RicochetCorner } from '../../../shared/modes/ricochet/state.ts';
import { RELIGHT_TICKS } from '../../../shared/modes/ricochet/tuning.ts';
import { all } from '../../../shared/world/entities.ts';
import type { Frame } from '../frame.ts';
import { COLOURS } from '../kit/palette.ts';
import { drawGlow, drawSprite } from '../kit/sprite.ts';
import type { Viewport } from '../kit/stage.ts';
import { fillRounded } from './board.ts';
import { SPRITES } from './sprites.ts';

function drawLitCorner(viewport: Viewport, corner: RicochetCorner): void {
  const seconds = viewport.reducesMotion ? 0 : viewport.seconds;
  const breath = Math.sin(seconds * 3 + corner.id);
  drawGlow(viewport, cornerCentre(corner), 3.4, COLOURS.gold, 0.5 + breath * 0.1);
  fillRounded(viewport, cornerArea(corner), -0.06, 0.36, COLOURS.ember);
  fillRounded(viewport, cornerArea(corner), -0.16, 0.28, COLOURS.gold);
  drawSprite(viewport, SPRITES.lamp, cornerCentre(corner), {
    tint: COLOURS.paper,
    angle: seconds * 0.5,
    scale: 0.94 + breath * 0.05,
  });
}

/** In Versus a ring fills until it lights again. */
function drawDarkCorner(viewport: Viewport, frame: Frame, corner: RicochetCorner): void {
  const { ctx, upright } = viewport;
  const middle = cornerCentre(corner);
  fillRounded(viewport, cornerArea(corner), -0.1, 0.34, COLOURS.shadow);
  drawSprite(viewport, SPRITES.lamp, middle, { tint: COLOURS.stone, scale: 0.6, alpha: 0.5 });
  if (isTogether(frame.world)) return;
  const start = upright - TAU / 4;
  ctx.strokeStyle = COLOURS.gold;
  ctx.lineWidth = 0.1;
  ctx.lineCap = 'round';
  ctx.beginPath();
  ctx.arc(
    middle.x,
    middle.y,
    0.7,
    start,
    start + (TAU * Math.max(0, frame.tick - corner.takenAt)) / RELIGHT_TICKS,
  );
  ctx.stroke();
}

export function drawCorners(viewport: Viewport, frame: Frame): void {
  for (const corner of all(frame.world, CORNER)) {
    if (corner.isLit) drawLitCorner(viewport, corner);
    else drawDarkCorner(viewport, frame, corner);
  }
}
