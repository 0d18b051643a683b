// The firefighters and their tools.

import { positionOf, velocityOf } from '../../../shared/engine/math/fixed.ts';
import { TAU } from '../../../shared/engine/math/scalar.ts';
import {
  add,
  addScaled,
  angleOf,
  contains,
  length,
  mix,
  type Rect,
  sub,
  type Vec2,
  vec,
} from '../../../shared/engine/math/vec2.ts';
import { all, find, only, SEAT, type Seat } from '../../../shared/engine/world/entities.ts';
import { Button, directionOf } from '../../../shared/engine/world/input.ts';
import { followedFirefighter } from '../../../shared/modes/wildfire/interest.ts';
import { Floor, floorAt } from '../../../shared/modes/wildfire/land.ts';
import {
  FIREFIGHTER,
  type Firefighter,
  MAX_SCORCH,
  TANK_SPLASHES,
  VILLAGE,
} from '../../../shared/modes/wildfire/state.ts';
import { hoseTarget, splashRadius } from '../../../shared/modes/wildfire/tools.ts';
import { cellOf, centreOf } from '../../../shared/physics/grid/tiles.ts';
import bodySvg from '../../assets/gnome/body.svg?raw';
import hatSvg from '../../assets/gnome/pointed-hat.svg?raw';
import { type Frame, focusedSeat, poseOf } from '../../render/frame.ts';
import { drawLabel, drawNameTag } from '../../render/labels.ts';
import { drawPlayerMarker } from '../../render/markers.ts';
import { drawOutfit, outfitOf } from '../../render/outfits.ts';
import { COLOURS, drawEmblem, seatIdentity } from '../../render/palette.ts';
import { fillEllipse, strokeArc, strokeLine } from '../../render/shapes.ts';
import { defineSprite, drawSprite } from '../../render/sprite.ts';
import { ambientSeconds, sway, type Viewport } from '../../render/viewport.ts';
import { holdsBrush } from './brush-input.ts';
import { noiseAt } from './cells.ts';
import { drawShadow } from './objects.ts';
import { NOZZLE, SPADE, TANK, TORCH } from './sprites.ts';

const BODY = defineSprite(bodySvg, 1.05, vec(0.5, 1));
const HAT = defineSprite(hatSvg, 1.05, vec(0.5, 0.88));
const HAND = vec(0, -0.3);
const MIDDLE = vec(0, -0.6);
const TOP_TILES = 1.75;
const JET_DROPS = 22;

interface DrawnGnome {
  readonly gnome: Firefighter;
  readonly seat: Seat;
  readonly at: Vec2;
  /** Where its hose would land. */
  readonly target: Vec2;
}

function placeOf(frame: Frame, gnome: Firefighter): Vec2 {
  return poseOf(frame, FIREFIGHTER, gnome.id) ?? positionOf(gnome);
}

function drawnGnomes(frame: Frame): DrawnGnome[] {
  const drawn = all(frame.world, FIREFIGHTER).flatMap((gnome) => {
    const seat = find(frame.world, SEAT, gnome.id);
    const at = placeOf(frame, gnome);
    return seat ? { gnome, seat, at, target: centreOf(hoseTarget(frame.world, gnome, seat)) } : [];
  });
  return drawn.sort((a, b) => a.at.y - b.at.y);
}

const isSpraying = ({ gnome, seat }: DrawnGnome): boolean =>
  gnome.wakesAt === 0 && gnome.water > 0 && (seat.buttons & Button.Primary) !== 0;

function drawJet(viewport: Viewport, from: Vec2, to: Vec2): void {
  const arch = 0.16 * length(sub(to, from));
  for (let drop = 0; drop < JET_DROPS; drop++) {
    const fraction = (ambientSeconds(viewport) * 2.6 + drop / JET_DROPS) % 1;
    const stray = vec(noiseAt(drop, 0) - 0.5, noiseAt(drop, 1) - 0.5);
    const { x, y } = addScaled(mix(from, to, fraction), stray, 1.5 * fraction * fraction);
    const at = vec(x, y - 4 * arch * fraction * (1 - fraction));
    fillEllipse(viewport.ctx, drop % 3 === 0 ? '#e4f6ff' : '#6cc6f0', at, 0.1 + 0.12 * fraction);
  }
}

function drawTool(viewport: Viewport, drawn: DrawnGnome): void {
  const { gnome, seat, at, target } = drawn;
  const hand = add(at, HAND);
  const angle = angleOf(sub(target, hand));
  if (isSpraying(drawn)) {
    drawJet(viewport, addScaled(hand, vec(Math.cos(angle), Math.sin(angle)), 0.8), target);
    drawSprite(viewport, NOZZLE, hand, { angle });
  } else if (seat.buttons & Button.Secondary) {
    const swing = 0.7 * sway(viewport, 3 * TAU);
    drawSprite(viewport, SPADE, hand, { angle: angleOf(directionOf(gnome.facing)) + swing });
  } else if (seat.buttons & Button.Tertiary) drawSprite(viewport, TORCH, hand, { angle });
}

function drawBody(viewport: Viewport, frame: Frame, drawn: DrawnGnome): void {
  const { ctx } = viewport;
  const { gnome, at, target } = drawn;
  const identity = seatIdentity(gnome.id);
  const isDown = gnome.wakesAt !== 0;
  const pace = isDown || viewport.reducesMotion ? 0 : Math.min(1, length(velocityOf(gnome)) / 5);
  const stride = Math.sin(viewport.seconds * 17 + gnome.id) * pace;
  const facing = (isSpraying(drawn) ? target.x - at.x : directionOf(gnome.facing).x) < 0 ? -1 : 1;
  const foot = vec(at.x, at.y + 0.3);
  drawShadow(viewport, foot, 0.48);
  ctx.save();
  ctx.translate(foot.x, foot.y - 0.12 * Math.abs(stride));
  ctx.scale(facing, 1 + 0.05 * Math.abs(stride));
  ctx.rotate(isDown ? -Math.PI / 2 : 0.08 * pace + 0.07 * stride);
  for (const side of [-1, 1])
    fillEllipse(ctx, '#3d2430', vec(side * (0.16 + 0.14 * stride), -0.04), 0.17, 0.1);
  drawSprite(viewport, TANK, vec(-0.42, -0.55), { angle: 0.15 });
  drawSprite(viewport, BODY, vec(0, -0.02), { tint: identity.colour });
  ctx.fillStyle = COLOURS.ink;
  for (const x of [0, 0.16]) ctx.fillRect(x - 0.02, -0.93, isDown ? 0.1 : 0.06, isDown ? 0.03 : 0.1);
  const [rim, angle] = [vec(0, -1.02), -0.15 * pace - 0.08 * stride];
  drawSprite(viewport, HAT, rim, { tint: identity.colour, angle });
  drawOutfit(viewport, outfitOf(frame, gnome.id), rim, { scale: 0.66, angle });
  drawEmblem(viewport, identity, vec(0.02, -1.33), 0.24, COLOURS.paper);
  ctx.restore();
  if (floorAt(frame.world, cellOf(at)) !== Floor.Water) return;
  fillEllipse(ctx, '#6fb2da', vec(foot.x, foot.y - 0.1), 0.6 + 0.05 * stride, 0.22);
}

function drawGauge({ ctx }: Viewport, { x, y }: Vec2, fraction: number, colour: string): void {
  ctx.lineCap = 'round';
  strokeLine(ctx, COLOURS.ink, 0.26, [vec(x - 0.55, y), vec(x + 0.55, y)]);
  strokeLine(ctx, colour, 0.14, [vec(x - 0.55, y), vec(x - 0.55 + 1.1 * fraction, y)]);
}

/** Draws the player's own water and heat gauges, and the reticle where their hose would land. */
function drawGauges(viewport: Viewport, { gnome, at, target }: DrawnGnome, radius: number): void {
  const below = (tiles: number): Vec2 => vec(at.x, at.y + tiles);
  if (gnome.water < TANK_SPLASHES)
    drawGauge(viewport, below(0.7), gnome.water / TANK_SPLASHES, COLOURS.water);
  if (gnome.water === 0) drawLabel(viewport, 'Out of water', below(1.2), { colour: COLOURS.water, lift: -8 });
  if (gnome.scorch > 0) drawGauge(viewport, below(1), gnome.scorch / MAX_SCORCH, COLOURS.berry);
  const colour = gnome.water > 0 ? 'rgba(210, 240, 255, 0.7)' : 'rgba(255, 243, 220, 0.25)';
  for (let quarter = 0; quarter < 4; quarter++) {
    const arc = [0.25, 0.75].map((part) => ((quarter + part) * TAU) / 4);
    strokeArc(viewport.ctx, colour, 0.07, target, radius, arc);
  }
}

/** Call it after drawing flames and smoke, so that they never hide anybody. */
export function drawPlayers(viewport: Viewport, frame: Frame, visible: Rect): void {
  for (const drawn of drawnGnomes(frame).filter(({ at }) => contains(visible, at))) {
    const { gnome, at } = drawn;
    drawBody(viewport, frame, drawn);
    if (gnome.wakesAt === 0) drawTool(viewport, drawn);
    if (gnome.wakesAt === 0 && gnome.id === frame.seat && !holdsBrush(frame))
      drawGauges(viewport, drawn, splashRadius(frame.world));
    drawNameTag(viewport, frame, gnome.id, at, TOP_TILES);
    if (gnome.id === frame.seat) drawPlayerMarker(viewport, frame, add(at, MIDDLE), 1.2, gnome.life);
  }
}

/** Where the camera looks: at the followed firefighter, or at the first village if there is none. */
export function focusOf(frame: Frame): Vec2 {
  const gnome = followedFirefighter(frame.world, focusedSeat(frame));
  return gnome ? placeOf(frame, gnome) : only(frame.world, VILLAGE);
}
