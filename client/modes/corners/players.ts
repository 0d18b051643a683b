// The gnomes, with their blocks, bows and quivers.
import { positionOf } from '../../../shared/engine/math/fixed.ts';
import { lerp } from '../../../shared/engine/math/scalar.ts';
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
import type { CornersInputState } from '../../../shared/modes/corners/input.ts';
import { arrowsLeft, bowAimOf } from '../../../shared/modes/corners/players.ts';
import { isSafe } from '../../../shared/modes/corners/state.ts';
import { BLOCK_REACH_TILES, QUIVER_ARROWS } from '../../../shared/modes/corners/tuning.ts';
import { windOf } from '../../../shared/modes/corners/wind.ts';
import { previewDots } from '../../../shared/physics/gnomes/arrow.ts';
import { BOW, drawOf, launchOf } from '../../../shared/physics/gnomes/bow.ts';
import { GNOME, type Gnome, isDazed } from '../../../shared/physics/gnomes/gnome.ts';
import { BALL } from '../../../shared/physics/grid/ball.ts';
import { centreOf } from '../../../shared/physics/grid/tiles.ts';
import {
  type Frame,
  focusedSeats,
  isOnScreen,
  playerFrame,
  poseOf,
  screenPlayerAt,
} from '../../render/frame.ts';
import { drawLabel, drawNameTag } from '../../render/labels.ts';
import { drawPlayerMarker } from '../../render/markers.ts';
import { COLOURS, drawEmblem, identityOf } from '../../render/palette.ts';
import { drawTrajectory } from '../../render/physics/arrows.ts';
import { drawBubble, drawGnome, GNOME_TOP_TILES } from '../../render/physics/gnomes.ts';
import { fillPolygon, squareAround, strokeArc, strokeLine, strokeRounded } from '../../render/shapes.ts';
import { drawGlow, drawSprite, withLast } from '../../render/sprite.ts';
import { decay, type Viewport } from '../../render/viewport.ts';
import { isIntroduction } from './corners.ts';
import { SPRITES } from './sprites.ts';

const BLOCK_HALF_LIFE_SECONDS = 0.02;
const FADE_HALF_LIFE_SECONDS = 0.06;
/** Other players' blocks shrink while no ball is this near, which keeps a crowd readable. */
const BALL_NEAR_TILES = 9;
const QUIVER_ICON = [vec(0, 0), vec(0.16, 0.4), vec(0, 0.3), vec(-0.16, 0.4)];

/** What the scene keeps of one seat between frames. */
interface DrawnPlayer {
  readonly at: Vec2;
  readonly block: Vec2;
  /** From 0, while the block is gone, to 1. */
  readonly presence: number;
  readonly facing: number;
}

export interface DrawnPlayers {
  readonly bySeat: Map<number, DrawnPlayer>;
  /** A local player's bow follows this, which is newer than anything in the world. */
  inputOf(seat: number): CornersInputState;
}

function nextDrawn(
  viewport: Viewport,
  frame: Frame,
  seat: Seat,
  gnome: Gnome,
  last?: DrawnPlayer,
): DrawnPlayer {
  const { world } = frame;
  const at = poseOf(frame, GNOME, seat.id) ?? positionOf(gnome);
  const cell = blockCell(world, positionOf(gnome), offsetOf(screenPlayerAt(frame, seat.id)?.input ?? seat));
  const goal = cell ? centreOf(cell) : at;
  const matters =
    focusedSeats(frame).includes(seat.id) ||
    all(world, BALL).some((ball) => distance(ball, at) < BALL_NEAR_TILES);
  const presence = cell && hasBlock(world, seat.id) ? (matters ? 1 : 0.55) : 0;
  const glided = mix(goal, last?.block ?? goal, decay(viewport, BLOCK_HALF_LIFE_SECONDS));
  return {
    at,
    block: add(at, clampLength(sub(glided, at), BLOCK_REACH_TILES + 1)),
    presence: lerp(presence, last?.presence ?? 0, decay(viewport, FADE_HALF_LIFE_SECONDS)),
    facing: directionOf(seat.buttons).x || (last?.facing ?? (at.x < world.width / 2 ? 1 : -1)),
  };
}

function drawBlock(viewport: Viewport, frame: Frame, seat: number, drawn: DrawnPlayer): void {
  const { ctx } = viewport;
  const { at, block, presence } = drawn;
  const identity = identityOf(frame.world, seat);
  ctx.globalAlpha = 0.45 * presence;
  strokeLine(ctx, identity.colour, 0.07, [at, block]);
  ctx.globalAlpha = Math.min(1, 2 * presence);
  drawSprite(viewport, SPRITES.block, block, { tint: identity.colour, scale: 0.4 + 0.6 * presence });
  drawEmblem(viewport, identity, add(block, vec(0, -0.04)), 0.25 + 0.35 * presence, COLOURS.ink);
  ctx.globalAlpha = 0.3 + 0.7 * presence;
  if (isOnScreen(frame, seat)) strokeRounded(ctx, COLOURS.paper, 0.12, squareAround(block, 1.16), 0.26);
  ctx.globalAlpha = 1;
}

/** A pool of light, as wide as the block can reach, by which a player finds their own gnome. */
function drawReach(viewport: Viewport, at: Vec2): void {
  drawGlow(viewport, add(at, vec(0, -0.4)), 2.6, COLOURS.paper, 0.4);
  strokeArc(viewport.ctx, 'rgba(255, 243, 220, 0.28)', 0.06, at, BLOCK_REACH_TILES + 0.3);
}

function drawQuiver(viewport: Viewport, at: Vec2, arrows: number): void {
  for (let arrow = 0; arrow < QUIVER_ARROWS; arrow++) {
    const colour = arrow < arrows ? COLOURS.paper : 'rgba(255, 243, 220, 0.2)';
    fillPolygon(viewport.ctx, colour, QUIVER_ICON, add(at, vec((arrow - (QUIVER_ARROWS - 1) / 2) * 0.4, 1)));
  }
  if (arrows === 0)
    drawLabel(viewport, 'No arrows: pick one up, or wait', add(at, vec(0, -GNOME_TOP_TILES)), {
      size: 12,
      lift: 30,
    });
}

function drawPlayer(viewport: Viewport, frame: Frame, players: DrawnPlayers, seat: Seat, gnome: Gnome): void {
  const { world } = frame;
  const { bySeat } = players;
  const drawn = nextDrawn(viewport, frame, seat, gnome, bySeat.get(seat.id));
  bySeat.set(seat.id, drawn);
  const { at } = drawn;
  const player = screenPlayerAt(frame, seat.id);
  const input = player?.local === undefined ? undefined : players.inputOf(seat.id);
  const bow = find(world, BOW, seat.id);
  const aim = bowAimOf(input && !equals(input.direction, ZERO) ? input.direction : offsetOf(seat));
  const draw = bow?.drawnAt ? drawOf(bow, aim, frame.tick + 1) : null;
  const style = draw === null ? drawn : { facing: aim.x < 0 ? -1 : 1, bow: { aim, draw } };

  if (player) drawReach(viewport, at);
  drawBlock(viewport, frame, seat.id, drawn);
  drawGnome(viewport, frame, gnome, at, style);
  if (isSafe(world, seat.id) && !isDazed(world, gnome)) drawBubble(viewport, at);
  drawNameTag(viewport, frame, seat.id, at, GNOME_TOP_TILES + 0.1);
  if (!player) return;
  drawPlayerMarker(viewport, playerFrame(frame, player), at, GNOME_TOP_TILES, gnome.life);
  const arrows = arrowsLeft(world, seat.id);
  if (arrows < QUIVER_ARROWS || draw !== null) drawQuiver(viewport, at, arrows);
  if (draw !== null) {
    drawTrajectory(viewport, previewDots(launchOf(at, aim, draw), windOf(world), world.tick + 1), draw);
  } else if (isIntroduction(frame)) {
    const whose = seat.id === frame.seat ? 'Your block' : 'Block';
    drawLabel(
      viewport,
      input && !input.isAssisted ? `${whose}: aim it` : whose,
      add(drawn.block, vec(0, 1.2)),
    );
  }
}

export function drawPlayers(viewport: Viewport, frame: Frame, players: DrawnPlayers): void {
  for (const seat of withLast(all(frame.world, SEAT), ...focusedSeats(frame))) {
    const [gnome, confirmed] = [find(frame.world, GNOME, seat.id), find(frame.confirmed, GNOME, seat.id)];
    const last = players.bySeat.get(seat.id);
    if (gnome) drawPlayer(viewport, frame, players, seat, gnome);
    // A knockout is only shown once it is confirmed. Until then the gnome waits where it was.
    else if (confirmed && last) drawGnome(viewport, frame, confirmed, last.at, last);
    else players.bySeat.delete(seat.id);
  }
}
