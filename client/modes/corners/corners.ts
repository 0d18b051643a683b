// The four corners, and the warning of what a taken one will drop.
import { TAU } from '../../../shared/engine/math/scalar.ts';
import { add, type Vec2, vec } from '../../../shared/engine/math/vec2.ts';
import { all, NOBODY } from '../../../shared/engine/world/entities.ts';
import { seconds } from '../../../shared/engine/world/units.ts';
import { isOpen } from '../../../shared/modes/corners/arena.ts';
import { type CornerDrop, dropsOf, relightTick, ticksToDrop } from '../../../shared/modes/corners/corners.ts';
import { type ArenaCorner, CORNER, isLit, middleOf } from '../../../shared/modes/corners/state.ts';
import { DROP_WARNING_TICKS, RELIGHT_TIMEOUT_TICKS } from '../../../shared/modes/corners/tuning.ts';
import { BALL } from '../../../shared/physics/grid/ball.ts';
import { below } from '../../../shared/physics/grid/board.ts';
import { centreOf, Tile } from '../../../shared/physics/grid/tiles.ts';
import { type Frame, screenPlayers } from '../../render/frame.ts';
import { drawLabel, drawOffscreenMarker } from '../../render/labels.ts';
import { COLOURS, drawEmblem, teamIdentity } from '../../render/palette.ts';
import { drawCornerLamp, pulseOf } from '../../render/physics/ball.ts';
import { FALLING_SPRITES, HEART_COLOUR } from '../../render/physics/falling.ts';
import { fillPolygon, fillRect, fillRounded, strokeArc } from '../../render/shapes.ts';
import { drawGlow, drawSprite } from '../../render/sprite.ts';
import { sway, type Viewport } from '../../render/viewport.ts';
import { SPRITES } from './sprites.ts';

const INTRODUCTION_TICKS = seconds(6);
const HALF_TILES = 1.5;
/** The arrowhead that marks where a drop will land, relative to the cell that it lands on. */
const LANDING_MARK = [vec(0.1, -0.75), vec(0.9, -0.75), vec(0.5, -0.1)];

/** While it holds, labels name the player's block and the corners. They would be noise with no ball, as in the lesson. */
export const isIntroduction = (frame: Frame): boolean =>
  frame.tick < INTRODUCTION_TICKS && screenPlayers(frame).length > 0 && all(frame.world, BALL).length > 0;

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
  const [start, side] = [-HALF_TILES - 1, 4 - inset];
  fillRounded(ctx, colour, { x: start, y: start, width: side, height: side }, [0, 0, 1 - inset, 0]);
  ctx.restore();
}

function drawLit(viewport: Viewport, corner: ArenaCorner): void {
  const [mouth, pulse] = [mouthOf(corner), pulseOf(viewport, corner.id)];
  drawGlow(viewport, mouth, 4.6, COLOURS.gold, 0.55 + pulse * 0.1);
  fillPocket(viewport, corner, 0, COLOURS.ember);
  fillPocket(viewport, corner, 0.16, COLOURS.gold);
  drawCornerLamp(viewport, SPRITES.lamp, mouth, pulse);
}

/** A dark corner shows the emblem of the team that took it, in a ring that fills until it lights again. */
function drawDark(viewport: Viewport, frame: Frame, corner: ArenaCorner): void {
  const { ctx } = viewport;
  const mouth = mouthOf(corner);
  const taker = teamIdentity(corner.takenBy);
  const fraction = Math.max(0, 1 - (relightTick(frame.confirmed) - frame.tick) / RELIGHT_TIMEOUT_TICKS);
  fillPocket(viewport, corner, 0, 'rgba(10, 10, 32, 0.55)');
  ctx.globalAlpha = 0.6;
  drawEmblem(viewport, taker, mouth, 1.1, taker.colour);
  ctx.lineCap = 'round';
  strokeArc(ctx, COLOURS.gold, 0.1, mouth, 1, [-TAU / 4, TAU * (fraction - 0.25)]);
  ctx.globalAlpha = 1;
}

/** A drop grows where it will appear, over a shaft of light down to where it will land. */
function drawWarning(viewport: Viewport, frame: Frame, { cell, tile }: CornerDrop, fraction: number): void {
  const { ctx } = viewport;
  const beat = sway(viewport, 16);
  let floor = cell;
  while (isOpen(frame.world, floor)) floor = below(floor);
  if (tile !== Tile.Heart) {
    ctx.globalAlpha = 0.22 + 0.2 * fraction + 0.05 * beat;
    fillRect(ctx, COLOURS.berry, { x: cell.x + 0.08, y: cell.y, width: 0.84, height: floor.y - cell.y });
    ctx.globalAlpha = 1;
    fillPolygon(ctx, COLOURS.berry, LANDING_MARK, floor);
  } else drawGlow(viewport, centreOf(cell), 1, HEART_COLOUR, 0.4);
  const sprite = FALLING_SPRITES[tile === Tile.Rock ? 'rock' : tile === Tile.Bomb ? 'bomb' : 'heart'];
  const scale = 0.4 + 0.6 * fraction;
  drawSprite(viewport, sprite, centreOf(cell), { scale, angle: beat * 0.2, alpha: 0.85 });
}

/** A corner stands for a score, so it goes dark only once the server has confirmed that. */
export function drawCorners(viewport: Viewport, frame: Frame): void {
  for (const corner of all(frame.confirmed, CORNER))
    if (isLit(corner)) drawLit(viewport, corner);
    else drawDark(viewport, frame, corner);
}

/** Small arrows point to the lit corners that are off the screen. At first, a label says what each is for. */
export function pointToCorners(viewport: Viewport, frame: Frame): void {
  for (const corner of all(frame.confirmed, CORNER).filter(isLit)) {
    const [mouth, inward] = [mouthOf(corner), inwardOf(corner)];
    drawOffscreenMarker(viewport, mouth, COLOURS.gold);
    const labelAt = add(mouth, vec(inward.x * 2, inward.y * 2.4));
    if (isIntroduction(frame))
      drawLabel(viewport, `${frame.seat === NOBODY ? 'Your team’s' : 'Your'} ball in here: 3 ♥`, labelAt, {
        colour: COLOURS.gold,
      });
  }
}

export function drawWarnings(viewport: Viewport, frame: Frame): void {
  for (const corner of all(frame.confirmed, CORNER)) {
    const left = ticksToDrop(frame.world, corner);
    if (left <= 0) continue;
    for (const drop of dropsOf(frame.world, corner))
      drawWarning(viewport, frame, drop, Math.max(0, 1 - left / DROP_WARNING_TICKS));
  }
}
