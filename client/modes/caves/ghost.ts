// The ghost of a rival's run. Its clock is the attempt's, so it starts again whenever the cave does.
import { add, sub, vec } from '../../../shared/engine/math/vec2.ts';
import { find, NOBODY } from '../../../shared/engine/world/entities.ts';
import type { World } from '../../../shared/engine/world/world.ts';
import {
  type Cave,
  caveBoard,
  caveOf,
  frameFraction,
  HERO,
  HeroStatus,
  paceOf,
} from '../../../shared/modes/caves/state.ts';
import type { Frame } from '../../render/frame.ts';
import { GHOST_ALPHA, ghostAt, type RunPoint, rivalOn } from '../../render/ghost.ts';
import { drawLabel } from '../../render/labels.ts';
import { seatIdentity } from '../../render/palette.ts';
import { drawSprite } from '../../render/sprite.ts';
import type { Viewport } from '../../render/viewport.ts';
import { SPRITES } from './sprites.ts';

/** It runs on between frames, as a hero glides. */
const clockOf = (world: World, cave: Cave, tick: number): number =>
  Math.max(0, cave.frame - 1 + frameFraction(world, cave, tick)) * paceOf(world);

/** The place counts from the corner of the hero's own cave, since each racer has another. */
export function runPoint(world: World, seat: number): RunPoint | undefined {
  const hero = find(world, HERO, seat);
  const pose = hero?.status === HeroStatus.Playing && HERO.pose?.(hero, world);
  if (!hero || !pose) return undefined;
  const cave = caveOf(world, hero);
  return { ticks: clockOf(world, cave, world.tick), at: sub(pose, caveBoard(world, cave).area) };
}

export function drawGhost(viewport: Viewport, { world, tick, seat }: Frame, cave: Cave): void {
  const rival = seat !== NOBODY && rivalOn(world.setup);
  if (!rival) return;
  const ticks = clockOf(world, cave, tick);
  const [now, before] = [ghostAt(rival, ticks), ghostAt(rival, ticks - paceOf(world))];
  if (!now || !before) return;
  const at = add(now, caveBoard(world, cave).area);
  const style = { tint: seatIdentity(NOBODY).colour, flip: now.x < before.x, alpha: GHOST_ALPHA };
  drawSprite(viewport, SPRITES.digger, add(at, vec(0, 0.48)), style);
  drawLabel(viewport, rival.name, at, { size: 12, lift: 0.75 * viewport.camera.scale + 8, alpha: 0.8 });
}
