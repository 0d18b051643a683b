// Keeps the path and the landing of the player's last arrow on the screen, so that they can correct their aim.
import { positionOf } from '../../../shared/engine/math/fixed.ts';
import { add, equals, type Vec2, vec } from '../../../shared/engine/math/vec2.ts';
import { teamOf } from '../../../shared/engine/mode/teams.ts';
import { all, find } from '../../../shared/engine/world/entities.ts';
import type { World } from '../../../shared/engine/world/world.ts';
import { QUIVER_ARROWS } from '../../../shared/modes/archery/quiver.ts';
import { BURST } from '../../../shared/modes/archery/state.ts';
import { ARROW, ArrowState, archerOf } from '../../../shared/physics/gnomes/arrow.ts';
import { GNOME } from '../../../shared/physics/gnomes/gnome.ts';
import { tipOf } from '../../../shared/physics/gnomes/stuck-arrows.ts';
import { type Frame, focusedSeat, nameOf } from '../../render/frame.ts';
import { drawLabel } from '../../render/labels.ts';
import { COLOURS } from '../../render/palette.ts';
import { strokeLine } from '../../render/shapes.ts';
import type { Viewport } from '../../render/viewport.ts';

const CROSS_PIXELS = 6;
/** It is more than can be in the air at once, so one of them has landed. */
const KEPT_SHOTS = 2 * QUIVER_ARROWS;

interface Landing extends Vec2 {
  readonly advice?: string;
  readonly isInObstacle?: boolean;
}

export interface Shot {
  /** The arrow's id. */
  readonly id: number;
  readonly path: Vec2[];
  /** Where it exploded, which leaves no arrow to look at. */
  burst?: Vec2;
  landing?: Landing;
}

/** Judges a miss by the rival to whom it came nearest. */
function missAt(world: World, { id, path }: Shot, at: Vec2): Landing {
  const rivals = all(world, GNOME).filter(
    (gnome) => teamOf(world, gnome.id) !== teamOf(world, archerOf({ id })),
  );
  const [nearest] = rivals.map(positionOf).sort((a, b) => Math.abs(a.x - at.x) - Math.abs(b.x - at.x));
  if (!nearest) return at;
  const isShort = (nearest.x - at.x) * (nearest.x - path[0].x) > 0;
  return { ...at, advice: isShort ? 'Too short' : 'Too far' };
}

/** Returns nothing while it flies. */
function landingOf(world: World, shot: Shot): Landing | undefined {
  const arrow = find(world, ARROW, shot.id);
  if (arrow?.state === ArrowState.Flying) return undefined;
  const tip = arrow && tipOf(world, arrow);
  if (!tip) return shot.burst ?? missAt(world, shot, shot.path[shot.path.length - 1]);
  if (arrow.state === ArrowState.InBody)
    return { ...tip, advice: 'An obstacle stopped it', isInObstacle: true };
  return arrow.state <= ArrowState.InGround ? missAt(world, shot, tip) : tip;
}

/** Call it once a frame. Returns a seat's latest shots as the server has them, oldest first. */
export function trackShots(before: readonly Shot[], frame: Frame, seat: number): Shot[] {
  const shots = [...before];
  for (const arrow of all(frame.confirmed, ARROW)) {
    if (archerOf(arrow) !== seat || arrow.state !== ArrowState.Flying) continue;
    const at = positionOf(arrow);
    const shot = shots.find(({ id, landing }) => id === arrow.id && !landing);
    if (!shot) shots.push({ id: arrow.id, path: [at] });
    else if (!equals(shot.path[shot.path.length - 1], at)) shot.path.push(at);
  }
  for (const shot of shots) {
    shot.burst ??= frame.events.find(({ name, subject }) => name === BURST.name && subject === shot.id);
    shot.landing ??= landingOf(frame.confirmed, shot);
  }
  return shots.slice(-KEPT_SHOTS);
}

/** An obstacle moves on, so its advice goes with the arrow that is stuck in it, and ends with that arrow. */
function placeOfAdvice(world: World, { id, landing }: Shot): Vec2 | null | undefined {
  if (!landing?.isInObstacle) return landing;
  const arrow = find(world, ARROW, id);
  return arrow?.state === ArrowState.InBody ? tipOf(world, arrow) : undefined;
}

/** Where several players share the picture, the advice names the archer. */
export function drawLastShot(viewport: Viewport, frame: Frame, seat: number, shots: readonly Shot[]): void {
  const shot = shots.filter(({ landing }) => landing).pop();
  if (!shot?.landing) return;
  const { path, landing } = shot;
  const { ctx, camera } = viewport;
  const pixel = 1 / camera.scale;
  const arm = CROSS_PIXELS * pixel;
  ctx.save();
  ctx.lineCap = 'round';
  for (const [colour, width] of [
    [COLOURS.ink, 6],
    [COLOURS.paper, 3],
  ] as const) {
    for (const rise of [-arm, arm])
      strokeLine(ctx, colour, width * pixel, [add(landing, vec(-arm, -rise)), add(landing, vec(arm, rise))]);
  }
  ctx.globalAlpha = 0.45;
  ctx.setLineDash([5 * pixel, 8 * pixel]);
  strokeLine(ctx, COLOURS.paper, 2 * pixel, [...path, landing]);
  ctx.restore();
  const whose = seat === focusedSeat(frame) ? '' : `${nameOf(frame, seat)}: `;
  const place = placeOfAdvice(frame.world, shot);
  if (landing.advice && place) drawLabel(viewport, whose + landing.advice, place, { size: 13, lift: -17 });
}
