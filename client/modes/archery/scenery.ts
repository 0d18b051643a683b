import { positionOf } from '../../../shared/engine/math/fixed.ts';
import { createRandom, pick, randomBetween, randomUnit } from '../../../shared/engine/math/random.ts';
import { clamp, modulo, TAU } from '../../../shared/engine/math/scalar.ts';
import { type Vec2, vec } from '../../../shared/engine/math/vec2.ts';
import { MOON, SUN } from '../../../shared/engine/mode/teams.ts';
import { all } from '../../../shared/engine/world/entities.ts';
import type { World } from '../../../shared/engine/world/world.ts';
import { START } from '../../../shared/modes/archery/state.ts';
import { STRONGEST_TILES_PER_S } from '../../../shared/modes/archery/wind.ts';
import { type SweepHit, sweepPoint } from '../../../shared/physics/terrain/collision.ts';
import { visibleArea } from '../../render/camera.ts';
import { COLOURS, drawEmblem, type Identity, teamIdentity } from '../../render/palette.ts';
import { MEADOW, type TerrainTheme } from '../../render/physics/terrain.ts';
import type { Viewport } from '../../render/viewport.ts';

export interface ArcheryTheme extends TerrainTheme {
  /** What the wind carries. */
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
    turf: '#f2c777',
    soils: ['#cf7a4e', '#ab5a48', '#7e4048'],
    petals: [COLOURS.berry],
    leaves: AUTUMN,
    walls: [['#5e3346', 'M26.7 18L29 14H35L37.3 18Q35.6 21 36.2 24L37 29H27L27.8 24Q28.4 21 26.7 18Z']],
  },
  isles: {
    turf: '#7fd6b0',
    soils: ['#b9a3c4', '#9381b0', '#6c5f96'],
    petals: [COLOURS.paper, '#ffb3c7'],
    leaves: ['#ffb3c7', COLOURS.paper],
  },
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

// The wind made visible: a flag at each camp, and drifting leaves.

const LEAVES = 36;
const POLE_TILES = 5.5;
const FLAG = { tiles: 3.4, halfHeight: 0.85, strips: 10 };

/** `carried` is how far the air has moved, in tiles. */
export function drawLeaves(viewport: Viewport, carried: number, colours: readonly string[]): void {
  if (viewport.reducesMotion) return;
  const { ctx, seconds } = viewport;
  const area = visibleArea(viewport);
  const random = createRandom(3);
  const wrap = (at: number, start: number, size: number): number => start - 1 + modulo(at - start, size + 2);
  ctx.globalAlpha = 0.75;
  for (let leaf = 0; leaf < LEAVES; leaf++) {
    const [weight, phase] = [randomBetween(random, 0.7, 1.2), seconds * 2 + randomUnit(random) * TAU];
    const x = randomUnit(random) * area.width + carried * weight + 0.4 * Math.sin(phase);
    const y = randomUnit(random) * area.height + seconds * weight * 1.1 + 0.25 * Math.cos(2 * phase);
    ctx.fillStyle = pick(random, colours);
    ctx.beginPath();
    const thickness = 0.04 + 0.08 * Math.abs(Math.sin(phase * 1.3));
    ctx.ellipse(
      wrap(x, area.x, area.width),
      wrap(y, area.y, area.height),
      0.22 * weight,
      thickness,
      Math.cos(phase),
      0,
      TAU,
    );
    ctx.fill();
  }
  ctx.globalAlpha = 1;
}

/** It hangs in still air, and stands out further and ripples faster as the wind rises. */
function drawFlag(viewport: Viewport, foot: Vec2, tribe: Identity, wind: number): void {
  const { ctx } = viewport;
  const top = foot.y - POLE_TILES;
  const blown = Math.tanh((4 * wind) / STRONGEST_TILES_PER_S.gale);
  const [side, lift] = [blown < 0 ? -1 : 1, Math.abs(blown)];
  const beat = viewport.reducesMotion ? 0 : viewport.seconds * 8;
  const spine = (along: number): Vec2 =>
    vec(
      foot.x + side * FLAG.tiles * along * (0.28 + 0.72 * lift),
      top +
        1.1 +
        (1 - lift) * 2.4 * along * along +
        Math.sin(along * 7 - beat) * along * (0.03 + 0.25 * lift),
    );
  ctx.fillStyle = tribe.colour;
  ctx.beginPath();
  for (let strip = -FLAG.strips; strip <= FLAG.strips; strip++) {
    const along = 1 - Math.abs(strip) / FLAG.strips;
    const { x, y } = spine(along);
    ctx.lineTo(x, y + Math.sign(strip) * FLAG.halfHeight * (1 - along * along));
  }
  ctx.fill();
  drawEmblem(viewport, tribe, spine(0.3), clamp(0.45 + lift, 0, 1), COLOURS.paper);
  ctx.fillStyle = COLOURS.wood;
  ctx.fillRect(foot.x - 0.08, top, 0.16, POLE_TILES + 0.3);
  ctx.fillStyle = COLOURS.gold;
  ctx.beginPath();
  ctx.arc(foot.x, top, 0.2, 0, TAU);
  ctx.fill();
}

export function drawFlags(viewport: Viewport, world: World, wind: number): void {
  for (const team of [SUN, MOON]) {
    const starts = all(world, START).filter((start) => start.team === team);
    const camp = positionOf(starts[1] ?? starts[0]);
    const groundAt = (x: number): SweepHit | null =>
      sweepPoint(world, vec(x, camp.y - 1), vec(x, camp.y + 4));
    const ground = groundAt(camp.x + (team === SUN ? -1 : 1)) ?? groundAt(camp.x);
    if (ground) drawFlag(viewport, ground.point, teamIdentity(team), wind);
  }
}

export function drawWalls({ ctx }: Viewport, { walls = [] }: ArcheryTheme): void {
  for (const [colour, outline] of walls) {
    ctx.fillStyle = colour;
    ctx.fill(new Path2D(outline));
  }
}

/** Shades what lies beside and below the map, like the wings of a paper theatre. */
export function drawBorder(viewport: Viewport, world: World, roof?: string): void {
  const { ctx } = viewport;
  const { x, y, width, height } = visibleArea(viewport);
  const [left, top, right, bottom] = [x - 2, y - 2, x + width + 2, y + height + 2];
  if (roof && top < 0) {
    ctx.fillStyle = roof;
    ctx.fillRect(0, top, world.width, 0.05 - top);
  }
  ctx.fillStyle = COLOURS.ink;
  if (left < 0) ctx.fillRect(left, top, -left, bottom - top);
  if (right > world.width) ctx.fillRect(world.width, top, right - world.width, bottom - top);
  if (bottom > world.height) ctx.fillRect(left, world.height, right - left, bottom - world.height);
}
