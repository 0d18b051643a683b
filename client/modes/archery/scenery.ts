// Each map's colours, and what is seen but never touched: cave walls, flags and leaves that show the wind.
import { positionOf } from '../../../shared/engine/math/fixed.ts';
import { createRandom, pick, randomBetween, randomUnit } from '../../../shared/engine/math/random.ts';
import { clamp, modulo, TAU } from '../../../shared/engine/math/scalar.ts';
import { add, inflate, type Vec2, vec } from '../../../shared/engine/math/vec2.ts';
import { MOON, SUN } from '../../../shared/engine/mode/teams.ts';
import { all } from '../../../shared/engine/world/entities.ts';
import type { World } from '../../../shared/engine/world/world.ts';
import { START } from '../../../shared/modes/archery/state.ts';
import { STRONGEST_TILES_PER_S } from '../../../shared/modes/archery/wind.ts';
import { type SweepHit, sweepPoint } from '../../../shared/physics/terrain/collision.ts';
import { visibleArea } from '../../render/camera.ts';
import { COLOURS, drawEmblem, type Identity, teamIdentity } from '../../render/palette.ts';
import { ISLES, MEADOW, SANDSTONE, type TerrainTheme } from '../../render/physics/terrain.ts';
import { fillEllipse, fillPath, fillPolygon, fillRect } from '../../render/shapes.ts';
import { ambientSeconds, type Viewport } from '../../render/viewport.ts';

export interface ArcheryTheme extends TerrainTheme {
  /** The colours of the leaves that the wind carries. */
  readonly leaves: readonly string[];
  /** There is rock above the map, and not sky. */
  readonly isUnderground?: boolean;
  /** The far walls of its tunnels and caves, as colours and SVG path data in tiles. They stop nothing. */
  readonly walls?: readonly (readonly [string, string])[];
}

const AUTUMN = [COLOURS.gold, COLOURS.ember, COLOURS.berry];

export const DEFAULT_THEME: ArcheryTheme = { ...MEADOW, leaves: [COLOURS.moss, COLOURS.gold, COLOURS.ember] };

/** Columns of rock that narrow to a waist at about this height. */
function pillars(places: readonly number[], halfWidth: number, waist: number): string {
  const side = (x: number, out: number, y: number, end: number): string =>
    `C${x} ${y} ${x} ${y} ${x + out} ${end}`;
  const pillar = (x: number): string => {
    const y = waist + (x % 5);
    return `M${x - halfWidth} 0${side(x + 0.6, -halfWidth, y, 36)}H${x + halfWidth}${side(x - 0.1, halfWidth, y, 0)}Z`;
  };
  return places.map(pillar).join('');
}

/** By built-in map. */
export const THEMES: Readonly<Record<string, ArcheryTheme>> = {
  hill: DEFAULT_THEME,
  wild: { ...MEADOW, turf: '#b9c45f', leaves: AUTUMN },
  needle: {
    ...SANDSTONE,
    leaves: AUTUMN,
    walls: [['#5e3346', 'M26.7 18L29 14H35L37.3 18Q35.6 21 36.2 24L37 29H27L27.8 24Q28.4 21 26.7 18Z']],
  },
  isles: { ...ISLES, leaves: ['#ffb3c7', COLOURS.paper] },
  grotto: {
    turf: '#5fc4b4',
    soils: ['#7a7fb0', '#5a5c92', '#46467c'],
    petals: ['#b8fff0', '#d9b3ff'],
    leaves: ['#b8fff0', '#5fc4b4'],
    isUnderground: true,
    walls: [
      ['#14173a', 'M0 0H64V36H0Z'],
      ['#1b1f47', pillars([3, 15, 27, 40, 52, 62], 4, 17)],
      ['#222653', pillars([8.5, 21, 46.5, 57], 3.2, 13)],
      ['#2f3163', 'M24 26H40L43.5 32H20.5Z'],
    ],
  },
  toadstools: {
    turf: '#f08a6c',
    soils: ['#d1495b', '#f0dcc0', '#cfb09c'],
    petals: [COLOURS.paper],
    leaves: AUTUMN,
  },
};

/** What cannot be hit is dimmer than what can. */
const SCENERY_ALPHA = 0.5;
const LEAVES = 36;
const POLE_TILES = 5.5;
const FLAG = { tiles: 3.4, halfHeight: 0.85, strips: 10 };

/** Otherwise the moon is the brightest thing in the sky, and looks like a target. */
export function dimBackdrop(viewport: Viewport): void {
  fillRect(viewport.ctx, COLOURS.shadow, inflate(visibleArea(viewport), 4));
}

/** `carried` is how far the air has moved, in tiles. */
export function drawLeaves(viewport: Viewport, carried: number, colours: readonly string[]): void {
  if (viewport.reducesMotion) return;
  const { ctx, seconds } = viewport;
  const area = visibleArea(viewport);
  const random = createRandom(3);
  const wrap = (at: number, start: number, size: number): number => start - 1 + modulo(at - start, size + 2);
  ctx.globalAlpha = SCENERY_ALPHA;
  for (let leaf = 0; leaf < LEAVES; leaf++) {
    const [weight, phase] = [randomBetween(random, 0.7, 1.2), seconds * 2 + randomUnit(random) * TAU];
    const x = randomUnit(random) * area.width + carried * weight + 0.4 * Math.sin(phase);
    const y = randomUnit(random) * area.height + seconds * weight * 1.1 + 0.25 * Math.cos(2 * phase);
    const at = vec(wrap(x, area.x, area.width), wrap(y, area.y, area.height));
    const thickness = 0.04 + 0.08 * Math.abs(Math.sin(phase * 1.3));
    fillEllipse(ctx, pick(random, colours), at, 0.22 * weight, thickness, Math.cos(phase));
  }
  ctx.globalAlpha = 1;
}

/** A flag hangs in still air, and stands out further and ripples more as the wind rises. */
function drawFlag(viewport: Viewport, foot: Vec2, tribe: Identity, wind: number): void {
  const { ctx } = viewport;
  const top = foot.y - POLE_TILES;
  const blown = Math.tanh((4 * wind) / STRONGEST_TILES_PER_S.gale);
  const [side, lift] = [blown < 0 ? -1 : 1, Math.abs(blown)];
  const spine = (along: number): Vec2 => {
    const droop = (1 - lift) * 2.4 * along * along;
    const ripple = Math.sin(along * 7 - ambientSeconds(viewport) * 8) * along * (0.03 + 0.25 * lift);
    return vec(foot.x + side * FLAG.tiles * along * (0.28 + 0.72 * lift), top + 1.1 + droop + ripple);
  };
  const outline = Array.from({ length: 2 * FLAG.strips + 1 }, (_, index) => {
    const strip = index - FLAG.strips;
    const along = 1 - Math.abs(strip) / FLAG.strips;
    return add(spine(along), vec(0, Math.sign(strip) * FLAG.halfHeight * (1 - along * along)));
  });
  fillPolygon(ctx, tribe.colour, outline);
  drawEmblem(viewport, tribe, spine(0.3), clamp(0.45 + lift, 0, 1), COLOURS.paper);
  ctx.fillStyle = COLOURS.wood;
  ctx.fillRect(foot.x - 0.08, top, 0.16, POLE_TILES + 0.3);
  fillEllipse(ctx, COLOURS.gold, vec(foot.x, top), 0.2);
}

export function drawFlags(viewport: Viewport, world: World, wind: number): void {
  viewport.ctx.globalAlpha = SCENERY_ALPHA;
  for (const team of [SUN, MOON]) {
    const starts = all(world, START).filter((start) => start.team === team);
    const camp = positionOf(starts[1] ?? starts[0]);
    const groundAt = (x: number): SweepHit | null =>
      sweepPoint(world, vec(x, camp.y - 1), vec(x, camp.y + 4));
    const ground = groundAt(camp.x + (team === SUN ? -1 : 1)) ?? groundAt(camp.x);
    if (ground) drawFlag(viewport, ground.point, teamIdentity(team), wind);
  }
  viewport.ctx.globalAlpha = 1;
}

export function drawWalls({ ctx }: Viewport, { walls = [] }: ArcheryTheme): void {
  for (const [colour, outline] of walls) fillPath(ctx, colour, outline);
}

/** Covers what lies beside and below the map. Underground, `roof` is the colour of the rock above it. */
export function drawBorder(viewport: Viewport, world: World, roof?: string): void {
  const { ctx } = viewport;
  const { x, y, width, height } = visibleArea(viewport);
  const [left, top, right, bottom] = [x - 2, y - 2, x + width + 2, y + height + 2];
  if (roof && top < 0) fillRect(ctx, roof, { x: 0, y: top, width: world.width, height: 0.05 - top });
  ctx.fillStyle = COLOURS.ink;
  if (left < 0) ctx.fillRect(left, top, -left, bottom - top);
  if (right > world.width) ctx.fillRect(world.width, top, right - world.width, bottom - top);
  if (bottom > world.height) ctx.fillRect(left, world.height, right - left, bottom - world.height);
}
