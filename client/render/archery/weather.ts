// The wind made visible: a flag at each camp, and drifting leaves.
import { positionOf } from '../../../shared/math/fixed.ts';
import { createRandom, pick, randomBetween, randomUnit } from '../../../shared/math/random.ts';
import { clamp, modulo } from '../../../shared/math/scalar.ts';
import { TAU } from '../../../shared/math/trig.ts';
import { type Vec2, vec } from '../../../shared/math/vec2.ts';
import { START } from '../../../shared/modes/archery/state.ts';
import { STRONGEST_TILES_PER_S } from '../../../shared/modes/archery/wind.ts';
import { MOON, SUN } from '../../../shared/modes/teams.ts';
import { type SweepHit, sweepPoint } from '../../../shared/physics/collision.ts';
import { all } from '../../../shared/world/entities.ts';
import type { World } from '../../../shared/world/world.ts';
import { visibleArea } from '../kit/camera.ts';
import { drawEmblem, type Identity, teamIdentity } from '../kit/identity.ts';
import { COLOURS } from '../kit/palette.ts';
import type { Viewport } from '../kit/stage.ts';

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
