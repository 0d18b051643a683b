// The gnomes, with their blocks, bows and quivers.

import { positionOf } from '../../../shared/engine/math/fixed.ts';
import { TAU } from '../../../shared/engine/math/scalar.ts';
import {
  add,
  clampLength,
  distance,
  equals,
  mix,
  sub,
  type Vec2,
  vec,
  ZERO,
} from '../../../shared/engine/math/vec2.ts';
import { all, find, SEAT, type Seat } from '../../../shared/engine/world/entities.ts';
import { directionOf } from '../../../shared/engine/world/input.ts';
import { blockCell, hasBlock, offsetOf } from '../../../shared/modes/corners/blocks.ts';
import { arrowsLeft, bowAimOf } from '../../../shared/modes/corners/players.ts';
import { isSafe } from '../../../shared/modes/corners/state.ts';
import { BLOCK_REACH_TILES, QUIVER_ARROWS } from '../../../shared/modes/corners/tuning.ts';
import { windOf } from '../../../shared/modes/corners/wind.ts';
import { previewDots } from '../../../shared/physics/gnomes/arrow.ts';
import { BOW, drawOf, launchOf } from '../../../shared/physics/gnomes/bow.ts';
import { GNOME, type Gnome, isDazed } from '../../../shared/physics/gnomes/gnome.ts';
import { BALL } from '../../../shared/physics/grid/ball.ts';
import { centreOf } from '../../../shared/physics/grid/tiles.ts';
import { type Frame, poseOf } from '../../render/frame.ts';
import { drawLabel, drawNameTag } from '../../render/labels.ts';
import { COLOURS, drawEmblem, identityOf } from '../../render/palette.ts';
import { drawTrajectory } from '../../render/physics/arrows.ts';
import { drawBubble, drawGnome, GNOME_TOP_TILES } from '../../render/physics/gnomes.ts';
import { drawGlow, drawSprite } from '../../render/sprite.ts';
import type { Viewport } from '../../render/viewport.ts';
import { TUTORIAL_TICKS } from './corners.ts';
import type { CornersInputState } from './input.ts';
import { SPRITES } from './sprites.ts';

const BLOCK_HALF_LIFE_SECONDS = 0.02;
const FADE_HALF_LIFE_SECONDS = 0.06;
/** Other players' blocks shrink while no ball is this near, which keeps a crowd readable. */
const BALL_NEAR_TILES = 9;

interface DrawnPlayer {
  at: Vec2;
  block: Vec2;
  /** From 0 while the block is gone to 1. */
  presence: number;
  facing: number;
}

/** What the picture remembers of each seat. */
export type DrawnPlayers = Map<number, DrawnPlayer>;

function updateDrawnPlayer(
  viewport: Viewport,
  frame: Frame,
  drawnPlayers: DrawnPlayers,
  seat: Seat,
  gnome: Gnome,
): DrawnPlayer {
  const { world } = frame;
  const at = poseOf(frame, GNOME, seat.id) ?? positionOf(gnome);
  const cell = blockCell(world, positionOf(gnome), offsetOf(seat));
  const goal = cell ? centreOf(cell) : at;
  const drawn = drawnPlayers.get(seat.id) ?? {
    at,
    block: goal,
    presence: 0,
    facing: at.x < world.width / 2 ? 1 : -1,
  };
  const matters =
    seat.id === frame.seat || all(world, BALL).some((ball) => distance(ball, at) < BALL_NEAR_TILES);
  const presence = cell && hasBlock(world, seat.id) ? (matters ? 1 : 0.55) : 0;
  const kept = (halfLife: number): number => 0.5 ** (viewport.deltaSeconds / halfLife);
  drawn.at = at;
  const glided = mix(goal, drawn.block, kept(BLOCK_HALF_LIFE_SECONDS));
  drawn.block = add(at, clampLength(sub(glided, at), BLOCK_REACH_TILES + 1));
  drawn.presence = presence + (drawn.presence - presence) * kept(FADE_HALF_LIFE_SECONDS);
  drawn.facing = directionOf(seat.buttons).x || drawn.facing;
  drawnPlayers.set(seat.id, drawn);
  return drawn;
}

function drawBlock(
  viewport: Viewport,
  frame: Frame,
  seat: number,
  { at, block, presence }: DrawnPlayer,
): void {
  const { ctx } = viewport;
  const identity = identityOf(frame.world, seat);
  const isOwn = seat === frame.seat;
  Object.assign(ctx, { strokeStyle: identity.colour, lineWidth: 0.07, globalAlpha: 0.45 * presence });
  ctx.beginPath();
  ctx.moveTo(at.x, at.y);
  ctx.lineTo(block.x, block.y);
  ctx.stroke();
  ctx.globalAlpha = Math.min(1, 2 * presence);
  drawSprite(viewport, SPRITES.block, block, { tint: identity.colour, scale: 0.4 + 0.6 * presence });
  drawEmblem(viewport, identity, add(block, vec(0, -0.04)), 0.25 + 0.35 * presence, COLOURS.ink);
  if (isOwn) {
    Object.assign(ctx, { strokeStyle: COLOURS.paper, lineWidth: 0.12, globalAlpha: 0.3 + 0.7 * presence });
    ctx.beginPath();
    ctx.roundRect(block.x - 0.58, block.y - 0.58, 1.16, 1.16, 0.26);
    ctx.stroke();
  }
  ctx.globalAlpha = 1;
}

/** A pool of light, as wide as the block can reach, by which a player finds their own gnome. */
function drawReach(viewport: Viewport, at: Vec2): void {
  const { ctx } = viewport;
  drawGlow(viewport, add(at, vec(0, -0.4)), 2.6, COLOURS.paper, 0.4);
  Object.assign(ctx, { strokeStyle: 'rgba(255, 243, 220, 0.28)', lineWidth: 0.06 });
  ctx.beginPath();
  ctx.arc(at.x, at.y, BLOCK_REACH_TILES + 0.3, 0, TAU);
  ctx.stroke();
}

function drawQuiver({ ctx }: Viewport, at: Vec2, arrows: number): void {
  for (let arrow = 0; arrow < QUIVER_ARROWS; arrow++) {
    const [x, y] = [at.x + (arrow - (QUIVER_ARROWS - 1) / 2) * 0.4, at.y + 1];
    ctx.fillStyle = arrow < arrows ? COLOURS.paper : 'rgba(255, 243, 220, 0.2)';
    ctx.beginPath();
    for (const [across, down] of [
      [0, 0],
      [0.16, 0.4],
      [0, 0.3],
      [-0.16, 0.4],
    ])
      ctx.lineTo(x + across, y + down);
    ctx.fill();
  }
}

function drawPlayer(
  viewport: Viewport,
  frame: Frame,
  seat: Seat,
  gnome: Gnome,
  drawn: DrawnPlayer,
  inputState: CornersInputState,
): void {
  const { world } = frame;
  const { at } = drawn;
  const isOwn = seat.id === frame.seat;
  const bow = find(world, BOW, seat.id);
  const aim = bowAimOf(isOwn && !equals(inputState.direction, ZERO) ? inputState.direction : offsetOf(seat));
  const draw = bow?.drawnAt ? drawOf(bow, aim, frame.tick + 1) : null;
  const style = draw === null ? drawn : { facing: aim.x < 0 ? -1 : 1, bow: { aim, draw } };
  drawGnome(viewport, frame, gnome, at, style);
  if (isSafe(world, seat.id) && !isDazed(world, gnome)) drawBubble(viewport, at);
  drawNameTag(viewport, frame, seat.id, at, GNOME_TOP_TILES + 0.1);
  if (!isOwn) return;
  const arrows = arrowsLeft(world, seat.id);
  if (arrows < QUIVER_ARROWS || draw !== null) drawQuiver(viewport, at, arrows);
  if (draw !== null) {
    const dots = previewDots(launchOf(at, aim, draw), windOf(world), world.tick + 1);
    drawTrajectory(viewport, dots, draw > 0.99 ? COLOURS.gold : COLOURS.paper);
  } else if (frame.tick < TUTORIAL_TICKS) {
    drawLabel(
      viewport,
      inputState.isAssisted ? 'Your block' : 'Your block: aim it',
      add(drawn.block, vec(0, 1.2)),
    );
  }
}

/** The player's own comes last, so that nothing hides it. */
export function drawPlayers(
  viewport: Viewport,
  frame: Frame,
  drawnPlayers: DrawnPlayers,
  inputState: CornersInputState,
): void {
  const seats = [...all(frame.world, SEAT)].sort(
    (a, b) => Number(a.id === frame.seat) - Number(b.id === frame.seat),
  );
  for (const seat of seats) {
    const gnome = find(frame.world, GNOME, seat.id);
    if (!gnome) {
      // A knockout is only shown once it is confirmed. Until then the gnome waits where it was.
      const [doomed, last] = [find(frame.confirmed, GNOME, seat.id), drawnPlayers.get(seat.id)];
      if (doomed && last) drawGnome(viewport, frame, doomed, last.at, last);
      else drawnPlayers.delete(seat.id);
      continue;
    }
    const drawn = updateDrawnPlayer(viewport, frame, drawnPlayers, seat, gnome);
    if (seat.id === frame.seat) drawReach(viewport, drawn.at);
    drawBlock(viewport, frame, seat.id, drawn);
    drawPlayer(viewport, frame, seat, gnome, drawn, inputState);
  }
}
