// Each course's colours, and what is seen but never touched: cave walls, specks of light, masts and water.
import { positionOf } from '../../../shared/engine/math/fixed.ts';
import { createRandom, randomUnit } from '../../../shared/engine/math/random.ts';
import { TAU } from '../../../shared/engine/math/scalar.ts';
import { inflate, scale, vec } from '../../../shared/engine/math/vec2.ts';
import type { World } from '../../../shared/engine/world/world.ts';
import { type CourseId, isBuiltIn } from '../../../shared/modes/swing/course-list.ts';
import { waterLevel } from '../../../shared/modes/swing/state.ts';
import type { Body } from '../../../shared/physics/bodies/body.ts';
import { Shape } from '../../../shared/physics/bodies/shapes.ts';
import { drawBackdrop } from '../../render/backdrop.ts';
import { visibleArea } from '../../render/camera.ts';
import { COLOURS } from '../../render/palette.ts';
import { MEADOW, type TerrainTheme } from '../../render/physics/terrain.ts';
import { fillEllipse, fillPolygon, fillRect } from '../../render/shapes.ts';
import { ambientSeconds, type Viewport } from '../../render/viewport.ts';

interface CourseTheme extends TerrainTheme {
  /** The specks of light in the air, which are what shows a ball's speed. */
  readonly motes: string;
  readonly isUnderground?: boolean;
  /** A low roof runs the whole way, so the camera need not look above it. */
  readonly isRoofed?: boolean;
}

const THEMES: Readonly<Record<CourseId, CourseTheme>> = {
  willows: {
    turf: '#c4e07a',
    soils: ['#5fae78', '#479470', '#357663'],
    petals: [COLOURS.paper, COLOURS.rose],
    motes: COLOURS.peach,
    isRoofed: true,
  },
  meadow: { ...MEADOW, motes: COLOURS.gold },
  grotto: {
    turf: '#63c9b5',
    soils: ['#6f6fa8', '#575591', '#45427a'],
    petals: ['#b8fff0', '#d9b3ff'],
    motes: '#9dffe6',
    isUnderground: true,
  },
  bay: {
    turf: '#f3d795',
    soils: ['#d9946a', '#b9705c', '#8c5258'],
    petals: [COLOURS.berry, COLOURS.paper],
    motes: COLOURS.paper,
  },
  falls: {
    turf: '#f4f1ff',
    soils: ['#9fa8d6', '#7a80b8', '#585c96'],
    petals: [COLOURS.water],
    motes: '#ffffff',
  },
  beanstalk: {
    turf: '#b6e26e',
    soils: ['#6fb857', '#56a052', '#43894e'],
    petals: [COLOURS.berry, COLOURS.paper],
    motes: '#d8ff9e',
  },
  moons: {
    turf: '#fff3dc',
    soils: ['#f3dcae', '#e2c297', '#cba888'],
    petals: [COLOURS.rose],
    motes: COLOURS.peach,
  },
};

export const LESSON_MAP = 'lesson';

export function themeOf(map: string): CourseTheme {
  if (map === LESSON_MAP) return THEMES.willows;
  return THEMES[isBuiltIn(map) ? map : 'meadow'];
}

const SKY_SHADE = 'rgba(27, 32, 72, 0.55)';
const MOTE_CELL_TILES = 8;
const PILLARS = [
  { colour: '#1f2150', gap: 17, parallax: 0.7 },
  { colour: '#292a5e', gap: 29, parallax: 0.45 },
];
const WAVES = [
  { colour: 'rgba(88, 180, 220, 0.55)', lift: 0.35, pace: -1.3 },
  { colour: 'rgba(52, 116, 186, 0.9)', lift: -0.15, pace: 1.7 },
  { colour: '#27508f', lift: -1.8, pace: -0.9 },
];

/** The sky is dimmed, since its sunset hides gold hoops, and its moon looks like something to hook. */
export function drawSky(viewport: Viewport, world: World): void {
  drawBackdrop(viewport, world.height - 26);
  fillRect(viewport.ctx, SKY_SHADE, inflate(visibleArea(viewport), 2));
}

/** Covers the whole canvas with pillars of rock that drift with the camera. */
export function drawCavern(viewport: Viewport): void {
  const { ctx, camera } = viewport;
  const { x, y, width, height } = visibleArea(viewport);
  fillRect(ctx, '#171a40', inflate({ x, y, width, height }, 2));
  for (const { colour, gap, parallax } of PILLARS) {
    const { x: shiftX, y: shiftY } = scale(camera.centre, viewport.reducesMotion ? 0 : parallax);
    ctx.fillStyle = colour;
    ctx.beginPath();
    for (let pillar = Math.floor((x - shiftX) / gap) - 1; pillar * gap + shiftX < x + width + gap; pillar++) {
      const phase = randomUnit(createRandom(gap, pillar)) * TAU;
      const edge = (row: number, side: number): [number, number] => {
        const middle = pillar * gap + shiftX + Math.sin(row * 0.05 + phase) * 2;
        return [middle + side * gap * (0.16 + 0.09 * Math.sin(row * 0.17 + phase * 3)), row + shiftY];
      };
      const [top, bottom] = [2 * Math.floor((y - shiftY) / 2) - 2, y - shiftY + height + 4];
      ctx.moveTo(...edge(top, -1));
      let row = top;
      for (; row < bottom; row += 2) ctx.lineTo(...edge(row, -1));
      for (; row >= top; row -= 2) ctx.lineTo(...edge(row, 1));
    }
    ctx.fill();
  }
}

export function drawMotes(viewport: Viewport, colour: string): void {
  const { ctx } = viewport;
  const { x, y, width, height } = visibleArea(viewport);
  const time = ambientSeconds(viewport);
  for (let row = Math.floor(y / MOTE_CELL_TILES); row * MOTE_CELL_TILES < y + height; row++) {
    for (let column = Math.floor(x / MOTE_CELL_TILES); column * MOTE_CELL_TILES < x + width; column++) {
      const random = createRandom(column, row);
      const phase = randomUnit(random) * TAU;
      const atX = (column + randomUnit(random)) * MOTE_CELL_TILES + Math.sin(time * 0.6 + phase) * 0.7;
      const atY = (row + randomUnit(random)) * MOTE_CELL_TILES + Math.cos(time * 0.8 + phase * 2) * 0.5;
      const glow = 0.3 + 0.15 * Math.sin(time * 2 + phase * 5);
      ctx.globalAlpha = 0.16 * glow;
      fillEllipse(ctx, colour, vec(atX, atY), 0.3);
      ctx.globalAlpha = glow;
      fillEllipse(ctx, colour, vec(atX, atY), 0.1);
    }
  }
  ctx.globalAlpha = 1;
}

/** The tower behind a pair of sails, or the stalk under a bumper. It is dim, since nothing can touch it. */
export function drawStand({ ctx }: Viewport, world: World, body: Body): void {
  if (body.shape !== Shape.Sails && body.shape !== Shape.Bumper) return;
  const { x, y } = positionOf(body);
  const isMill = body.shape === Shape.Sails;
  const [neck, foot] = isMill ? [1.2, 2.8] : [0.3, 0.7];
  const roof = isMill ? [vec(-1.8, 0), vec(0, -2.8), vec(1.8, 0)] : [];
  const outline = [
    vec(-foot, world.height - y),
    vec(-neck, 0),
    ...roof,
    vec(neck, 0),
    vec(foot, world.height - y),
  ];
  fillPolygon(ctx, isMill ? '#3b3873' : '#6c5f96', outline, vec(x, y));
  if (!isMill) return;
  ctx.fillStyle = COLOURS.ember;
  ctx.globalAlpha = 0.6;
  ctx.beginPath();
  for (let storey = y + 7; storey < waterLevel(world) - 3; storey += 9)
    ctx.roundRect(x - 0.35, storey, 0.7, 1.2, [0.35, 0.35, 0, 0]);
  ctx.fill();
  ctx.globalAlpha = 1;
}

export function drawWater(viewport: Viewport, world: World): void {
  const { ctx } = viewport;
  const { x, y, width, height } = visibleArea(viewport);
  const level = waterLevel(world);
  if (y + height < level - 1) return;
  for (const { colour, lift, pace } of WAVES) {
    ctx.fillStyle = colour;
    ctx.beginPath();
    ctx.moveTo(x - 2, y + height + 2);
    for (let at = Math.floor(x) - 2; at < x + width + 3; at += 0.5)
      ctx.lineTo(at, level - lift + 0.25 * Math.sin(at * 1.1 + ambientSeconds(viewport) * pace));
    ctx.lineTo(x + width + 3, y + height + 2);
    ctx.fill();
  }
}
