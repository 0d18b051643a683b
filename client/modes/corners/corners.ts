// The four corners, and the warning of what a taken one will drop.
import { TAU } from '../../../shared/engine/math/scalar.ts';
import { add, type Vec2, vec } from '../../../shared/engine/math/vec2.ts';
import { all } from '../../../shared/engine/world/entities.ts';
import { seconds } from '../../../shared/engine/world/units.ts';
import { isOpen } from '../../../shared/modes/corners/arena.ts';
import { type CornerDrop, dropsOf, relightTick, ticksToDrop } from '../../../shared/modes/corners/corners.ts';
import { type ArenaCorner, CORNER, isLit, middleOf } from '../../../shared/modes/corners/state.ts';
import { DROP_WARNING_TICKS, RELIGHT_TIMEOUT_TICKS } from '../../../shared/modes/corners/tuning.ts';
import { below } from '../../../shared/physics/grid/board.ts';
import { centreOf, Tile } from '../../../shared/physics/grid/tiles.ts';
import type { Frame } from '../../render/frame.ts';
import { drawLabel } from '../../render/labels.ts';
import { COLOURS, drawEmblem, teamIdentity } from '../../render/palette.ts';
import { FALLING_SPRITES, HEART_COLOUR } from '../../render/physics/falling.ts';
import { drawGlow, drawSprite } from '../../render/sprite.ts';
import type { Viewport } from '../../render/viewport.ts';
import { SPRITES } from './sprites.ts';

export const TUTORIAL_TICKS = seconds(6);
const HALF_TILES = 1.5;

const inwardOf = ({ x, y }: ArenaCorner): Vec2 => vec(x === 0 ? 1 : -1, y === 0 ? 1 : -1);

/** The middle of the part that the wall leaves free. */
function mouthOf(corner: ArenaCorner): Vec2 {
  const { x, y } = inwardOf(corner);
  return add(middleOf(corner), vec(x / 2, y / 2));
}

function fillPocket({ ctx }: Viewport, corner: ArenaCorner, inset: number, colour: string): void {
  const [mouth, inward] = [mouthOf(corner), inwardOf(corner)];
  ctx.save();
  ctx.transform(inward.x, 0, 0, inward.y, mouth.x, mouth.y);
  ctx.fillStyle = colour;
  ctx.beginPath();
  ctx.roundRect(-HALF_TILES - 1, -HALF_TILES - 1, 4 - inset, 4 - inset, [0, 0, 1 - inset, 0]);
  ctx.fill();
  ctx.restore();
}

function drawLit(viewport: Viewport, frame: Frame, corner: ArenaCorner): void {
  const time = viewport.reducesMotion ? 0 : viewport.seconds;
  const breath = Math.sin(time * 3 + corner.id);
  const mouth = mouthOf(corner);
  drawGlow(viewport, mouth, 4.6, COLOURS.gold, 0.55 + breath * 0.1);
  fillPocket(viewport, corner, 0, COLOURS.ember);
  fillPocket(viewport, corner, 0.16, COLOURS.gold);
  drawSprite(viewport, SPRITES.lamp, mouth, {
    tint: COLOURS.paper,
    angle: time * 0.5,
    scale: 0.94 + breath * 0.05,
  });
  if (frame.tick > TUTORIAL_TICKS || frame.seat < 0) return;
  drawLabel(
    viewport,
    'Ball in here: 3 ♥',
    add(mouth, vec(inwardOf(corner).x * 2, inwardOf(corner).y * 2.4)),
    {
      colour: COLOURS.gold,
    },
  );
}

/** It wears the emblem of the team that took it, in a ring that fills until it lights again. */
function drawDark(viewport: Viewport, frame: Frame, corner: ArenaCorner): void {
  const { ctx } = viewport;
  const mouth = mouthOf(corner);
  const taker = teamIdentity(corner.takenBy);
  const fraction = Math.max(0, 1 - (relightTick(frame.world) - frame.tick) / RELIGHT_TIMEOUT_TICKS);
  fillPocket(viewport, corner, 0, 'rgba(10, 10, 32, 0.55)');
  ctx.globalAlpha = 0.6;
  drawEmblem(viewport, taker, mouth, 1.1, taker.colour);
  Object.assign(ctx, { strokeStyle: COLOURS.gold, lineWidth: 0.1, lineCap: 'round' });
  ctx.beginPath();
  ctx.arc(mouth.x, mouth.y, 1, -TAU / 4, TAU * (fraction - 0.25));
  ctx.stroke();
  ctx.globalAlpha = 1;
}

/** The thing grows where it will appear, over a shaft of light down to where it will land. */
function drawWarning(viewport: Viewport, frame: Frame, { cell, tile }: CornerDrop, fraction: number): void {
  const { ctx } = viewport;
  const beat = viewport.reducesMotion ? 0 : Math.sin(viewport.seconds * 16);
  let floor = cell;
  while (isOpen(frame.world, floor)) floor = below(floor);
  if (tile !== Tile.Heart) {
    ctx.globalAlpha = 0.12 + 0.2 * fraction + 0.05 * beat;
    ctx.fillStyle = COLOURS.berry;
    ctx.fillRect(cell.x + 0.08, cell.y, 0.84, floor.y - cell.y);
    ctx.globalAlpha = 1;
    ctx.beginPath();
    for (const [across, up] of [
      [0.1, 0.75],
      [0.9, 0.75],
      [0.5, 0.1],
    ])
      ctx.lineTo(cell.x + across, floor.y - up);
    ctx.fill();
  } else drawGlow(viewport, centreOf(cell), 1, HEART_COLOUR, 0.4);
  const sprite =
    tile === Tile.Rock
      ? FALLING_SPRITES.rock
      : tile === Tile.Bomb
        ? FALLING_SPRITES.bomb
        : FALLING_SPRITES.heart;
  drawSprite(viewport, sprite, centreOf(cell), {
    scale: 0.4 + 0.6 * fraction,
    angle: beat * 0.2,
    alpha: 0.85,
  });
}

export function drawCorners(viewport: Viewport, frame: Frame): void {
  for (const corner of all(frame.world, CORNER))
    (isLit(corner) ? drawLit : drawDark)(viewport, frame, corner);
}

export function drawWarnings(viewport: Viewport, frame: Frame): void {
  for (const corner of all(frame.world, CORNER)) {
    const left = ticksToDrop(frame.world, corner);
    if (left <= 0) continue;
    for (const drop of dropsOf(frame.world, corner))
      drawWarning(viewport, frame, drop, 1 - left / DROP_WARNING_TICKS);
  }
}
