import { positionOf, velocityOf } from '../../../shared/math/fixed.ts';
import { TAU } from '../../../shared/math/trig.ts';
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
} from '../../../shared/math/vec2.ts';
import { GNOME, type Gnome, MAX_SCORCH, TANK_SPLASHES } from '../../../shared/modes/wildfire/gnome.ts';
import { Floor, floorAt } from '../../../shared/modes/wildfire/land.ts';
import { hoseTarget } from '../../../shared/modes/wildfire/tools.ts';
import { all, find } from '../../../shared/world/entities.ts';
import { Button, directionOf } from '../../../shared/world/input.ts';
import { SEAT, type Seat } from '../../../shared/world/seats.ts';
import { cellOf, centreOf } from '../../../shared/world/tiles.ts';
import bodySvg from '../../assets/gnome/body.svg?raw';
import hatSvg from '../../assets/gnome/pointed-hat.svg?raw';
import { type Frame, poseOf } from '../frame.ts';
import { drawEmblem, seatIdentity } from '../kit/identity.ts';
import { drawLabel, drawNameTag } from '../kit/labels.ts';
import { COLOURS } from '../kit/palette.ts';
import { defineSprite, drawSprite } from '../kit/sprite.ts';
import type { Stage } from '../kit/stage.ts';
import { lotOf } from './cells.ts';
import { drawShadow } from './places.ts';
import { NOZZLE, SPADE, TANK, TORCH } from './sprites.ts';

const BODY = defineSprite(bodySvg, 1.05, vec(0.5, 1));
const HAT = defineSprite(hatSvg, 1.05, vec(0.5, 0.88));
const HAND = vec(0, -0.3);
const TOP_TILES = 1.75;
const JET_DROPS = 22;

interface Figure {
  readonly gnome: Gnome;
  readonly seat: Seat;
  readonly at: Vec2;
  /** Where its hose would land. */
  readonly mark: Vec2;
}

export function placeOf(frame: Frame, gnome: Gnome): Vec2 {
  return poseOf(frame, GNOME, gnome.id) ?? positionOf(gnome);
}

function figuresOf(frame: Frame): Figure[] {
  const figures = all(frame.world, GNOME).flatMap((gnome) => {
    const seat = find(frame.world, SEAT, gnome.id);
    const at = placeOf(frame, gnome);
    return seat ? { gnome, seat, at, mark: centreOf(hoseTarget(frame.world, gnome, seat)) } : [];
  });
  return figures.sort((a, b) => a.at.y - b.at.y);
}

const isSpraying = ({ gnome, seat }: Figure): boolean =>
  gnome.wakesAt === 0 && gnome.water > 0 && (seat.buttons & Button.Primary) !== 0;

function drawJet(stage: Stage, from: Vec2, to: Vec2): void {
  const { ctx } = stage;
  const arch = 0.16 * length(sub(to, from));
  for (let drop = 0; drop < JET_DROPS; drop++) {
    const share = ((stage.isStill ? 0 : stage.seconds * 2.6) + drop / JET_DROPS) % 1;
    const stray = vec(lotOf(drop, 0) - 0.5, lotOf(drop, 1) - 0.5);
    const { x, y } = addScaled(mix(from, to, share), stray, 1.5 * share * share);
    ctx.fillStyle = drop % 3 === 0 ? '#e4f6ff' : '#6cc6f0';
    ctx.beginPath();
    ctx.arc(x, y - 4 * arch * share * (1 - share), 0.1 + 0.12 * share, 0, TAU);
    ctx.fill();
  }
}

function drawTool(stage: Stage, figure: Figure): void {
  const { gnome, seat, at, mark } = figure;
  const hand = add(at, HAND);
  const angle = angleOf(sub(mark, hand));
  if (isSpraying(figure)) {
    drawJet(stage, addScaled(hand, vec(Math.cos(angle), Math.sin(angle)), 0.8), mark);
    drawSprite(stage, NOZZLE, hand, { angle });
  } else if (seat.buttons & Button.Secondary) {
    const swing = stage.isStill ? 0 : 0.7 * Math.sin(stage.seconds * 3 * TAU);
    drawSprite(stage, SPADE, hand, { angle: angleOf(directionOf(gnome.facing)) + swing });
  } else if (seat.buttons & Button.Tertiary) drawSprite(stage, TORCH, hand, { angle });
}

function drawBody(stage: Stage, frame: Frame, figure: Figure): void {
  const { ctx } = stage;
  const { gnome, at, mark } = figure;
  const identity = seatIdentity(gnome.id);
  const isDown = gnome.wakesAt !== 0;
  const pace = isDown || stage.isStill ? 0 : Math.min(1, length(velocityOf(gnome)) / 5);
  const stride = Math.sin(stage.seconds * 17 + gnome.id) * pace;
  const facing = (isSpraying(figure) ? mark.x - at.x : directionOf(gnome.facing).x) < 0 ? -1 : 1;
  const foot = vec(at.x, at.y + 0.3);
  drawShadow(stage, foot, 0.48);
  ctx.save();
  ctx.translate(foot.x, foot.y - 0.12 * Math.abs(stride));
  ctx.scale(facing, 1 + 0.05 * Math.abs(stride));
  ctx.rotate(isDown ? -Math.PI / 2 : 0.08 * pace + 0.07 * stride);
  ctx.fillStyle = '#3d2430';
  for (const side of [-1, 1]) {
    ctx.beginPath();
    ctx.ellipse(side * (0.16 + 0.14 * stride), -0.04, 0.17, 0.1, 0, 0, TAU);
    ctx.fill();
  }
  drawSprite(stage, TANK, vec(-0.42, -0.55), { angle: 0.15 });
  drawSprite(stage, BODY, vec(0, -0.02), { tint: identity.colour });
  ctx.fillStyle = COLOURS.ink;
  for (const x of [0, 0.16]) ctx.fillRect(x - 0.02, -0.93, isDown ? 0.1 : 0.06, isDown ? 0.03 : 0.1);
  drawSprite(stage, HAT, vec(0, -1.02), { tint: identity.colour, angle: -0.15 * pace - 0.08 * stride });
  drawEmblem(stage, identity, vec(0.02, -1.33), 0.24, COLOURS.paper);
  ctx.restore();
  if (floorAt(frame.world, cellOf(at)) !== Floor.Water) return;
  ctx.fillStyle = '#6fb2da';
  ctx.beginPath();
  ctx.ellipse(foot.x, foot.y - 0.1, 0.6 + 0.05 * stride, 0.22, 0, 0, TAU);
  ctx.fill();
}

function drawGauge({ ctx }: Stage, { x, y }: Vec2, share: number, colour: string): void {
  ctx.lineCap = 'round';
  for (const [width, extent, stroke] of [
    [0.26, 1, COLOURS.ink],
    [0.14, share, colour],
  ] as const) {
    ctx.lineWidth = width;
    ctx.strokeStyle = stroke;
    ctx.beginPath();
    ctx.moveTo(x - 0.55, y);
    ctx.lineTo(x - 0.55 + 1.1 * extent, y);
    ctx.stroke();
  }
}

function drawOwnMarks(stage: Stage, { gnome, at, mark }: Figure): void {
  const { ctx } = stage;
  if (gnome.water < TANK_SPLASHES)
    drawGauge(stage, vec(at.x, at.y + 0.7), gnome.water / TANK_SPLASHES, COLOURS.water);
  if (gnome.water === 0) {
    drawLabel(stage, 'Refill at a well or a river', vec(at.x, at.y + 1.2), {
      colour: COLOURS.water,
      lift: -8,
    });
  }
  if (gnome.scorch > 0) drawGauge(stage, vec(at.x, at.y + 1), gnome.scorch / MAX_SCORCH, COLOURS.berry);
  ctx.strokeStyle = gnome.water > 0 ? 'rgba(210, 240, 255, 0.7)' : 'rgba(255, 243, 220, 0.25)';
  ctx.lineWidth = 0.07;
  for (let quarter = 0; quarter < 4; quarter++) {
    ctx.beginPath();
    ctx.arc(mark.x, mark.y, 1.3, ((quarter + 0.25) * TAU) / 4, ((quarter + 0.75) * TAU) / 4);
    ctx.stroke();
  }
}

/** Over flames and smoke, so that nobody is ever lost from sight. */
export function drawCrew(stage: Stage, frame: Frame, sight: Rect): void {
  for (const figure of figuresOf(frame).filter(({ at }) => contains(sight, at))) {
    const { gnome, at } = figure;
    drawBody(stage, frame, figure);
    if (gnome.wakesAt === 0) drawTool(stage, figure);
    if (gnome.wakesAt === 0 && gnome.id === frame.seat) drawOwnMarks(stage, figure);
    drawNameTag(stage, frame, gnome.id, at, TOP_TILES);
  }
}
