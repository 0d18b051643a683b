// Torches, burning wood, and the gusts that bend them.
import { hashStep } from '../../../shared/engine/math/hash.ts';
import { createRandom, randomUnit } from '../../../shared/engine/math/random.ts';
import { clamp, modulo } from '../../../shared/engine/math/scalar.ts';
import { type Vec2, vec } from '../../../shared/engine/math/vec2.ts';
import { all } from '../../../shared/engine/world/entities.ts';
import type { World } from '../../../shared/engine/world/world.ts';
import { isOpen, isWood } from '../../../shared/modes/corners/arena.ts';
import { hasHazard, isOff } from '../../../shared/modes/corners/hazards.ts';
import { BLAZE, SiteRole, sitesOf } from '../../../shared/modes/corners/state.ts';
import { GUST } from '../../../shared/modes/corners/tuning.ts';
import { gustAt, windStrengthAt } from '../../../shared/modes/corners/wind.ts';
import { cellAt, centreOf, tileAt } from '../../../shared/physics/grid/tiles.ts';
import { floatText } from '../../render/effects.ts';
import type { Frame } from '../../render/frame.ts';
import { COLOURS } from '../../render/palette.ts';
import { drawFlames } from '../../render/physics/flames.ts';
import { playSound } from '../../render/spatial-audio.ts';
import { drawGlow, drawSprite } from '../../render/sprite.ts';
import type { Viewport } from '../../render/viewport.ts';
import { HOWL } from './sounds.ts';
import { SPRITES } from './sprites.ts';

const STREAKS = 30;
const WARNING_STREAKS = 8;
const POLE_TILES = 4;
const UNLIT_ALPHA = 0.4;
const CHARRING_TICKS = 180;

/** A torch stands on a pole if there is ground near, and otherwise hangs from whatever is above it. */
function drawMount({ ctx }: Viewport, world: World, cell: Vec2): void {
  const gapTo = (way: number): number => {
    let gap = 1;
    while (isOpen(world, vec(cell.x, cell.y + way * gap))) gap++;
    return gap;
  };
  const drop = gapTo(1);
  ctx.fillStyle = drop <= POLE_TILES ? COLOURS.bark : 'rgba(143, 147, 184, 0.35)';
  if (drop <= POLE_TILES) ctx.fillRect(cell.x + 0.42, cell.y + 1, 0.16, drop - 0.8);
  else ctx.fillRect(cell.x + 0.47, cell.y + 1, 0.06, -gapTo(-1));
}

export function drawFires(viewport: Viewport, { world, tick }: Frame): void {
  const { ctx } = viewport;
  const lean = windStrengthAt(world.setup, tick);
  const drawFlame = (x: number, y: number, height: number, key: number): void =>
    drawFlames(viewport, [{ x, y, height, noise: (hashStep(1, key) >>> 0) / 2 ** 32 }], lean);
  for (const { x, y } of isOff(world.setup, 'fire') ? [] : sitesOf(world, SiteRole.Torch)) {
    drawMount(viewport, world, vec(x, y));
    if (!hasHazard(world, 'fire')) {
      drawSprite(viewport, SPRITES.torch, vec(x + 0.5, y + 0.85), { alpha: UNLIT_ALPHA });
      continue;
    }
    drawGlow(viewport, vec(x + 0.5, y + 0.3), 2.4, COLOURS.ember, 0.45);
    drawFlame(x + 0.5, y + 1.1, 1.8, x);
    drawSprite(viewport, SPRITES.torch, vec(x + 0.5, y + 0.85));
    for (let reach = 1; reach <= GUST.torchTiles * Math.abs(lean); reach++) {
      const size = 1.3 - (0.8 * reach) / GUST.torchTiles;
      drawFlame(x + 0.5 + Math.sign(lean) * reach, y + 0.5 + size / 3, size, reach);
    }
  }
  for (const { id, hotAt } of all(world, BLAZE)) {
    const cell = cellAt(world, id);
    if (!isWood(tileAt(world, cell))) continue;
    ctx.fillStyle = `rgba(30, 12, 16, ${clamp((tick - hotAt) / CHARRING_TICKS, 0, 0.75)})`;
    ctx.fillRect(cell.x + 0.04, cell.y + 0.04, 0.92, 0.92);
    drawGlow(viewport, centreOf(cell), 1.6, COLOURS.ember, 0.4);
    drawFlame(cell.x + 0.5, cell.y + 0.7, clamp(2 + (tick - hotAt) / 15, 0.6, 2), id);
  }
}

/** Returns whether there is a gust, which is `wasBlowing` for the next frame. */
export function announceGust(viewport: Viewport, { world }: Frame, wasBlowing: boolean): boolean {
  const gust = gustAt(world.setup, world.tick);
  if (gust && !wasBlowing) {
    const text = gust.direction > 0 ? 'Gust › › ›' : '‹ ‹ ‹ Gust';
    floatText(viewport, vec(world.width / 2, world.height / 4), text, COLOURS.paper, 26);
    playSound(viewport, HOWL);
  }
  return gust !== null;
}

/** A few slow streaks warn of a gust, and many fast ones show it while it blows. */
export function drawGust({ ctx, seconds, reducesMotion }: Viewport, { world, tick }: Frame): void {
  const gust = gustAt(world.setup, tick);
  if (!gust) return;
  const random = createRandom(5);
  const carried = reducesMotion ? 0 : gust.direction * seconds * GUST.tilesPerSecond * 0.7;
  ctx.fillStyle = COLOURS.paper;
  for (let streak = 0; streak < STREAKS; streak++) {
    const [across, down, pace] = [randomUnit(random), randomUnit(random), randomUnit(random)];
    const isWarning = streak < WARNING_STREAKS;
    const tiles = 1.5 + pace * 3;
    const x = modulo(
      across * world.width + carried * (isWarning ? 0.4 : 0.7 + pace / 2),
      world.width - tiles,
    );
    ctx.globalAlpha = 0.3 * (isWarning ? 1 : gust.strength);
    ctx.fillRect(x, 1 + down * (world.height - 2), tiles, 0.07);
  }
  ctx.globalAlpha = 1;
}
