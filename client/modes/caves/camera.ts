// The camera shows the whole cave, unless the screen is too small for that.
import type { Rect } from '../../../shared/engine/math/vec2.ts';
import { only } from '../../../shared/engine/world/entities.ts';
import { type Cave, caveBoard, HERO, type Hero, MATCH } from '../../../shared/modes/caves/state.ts';
import { cellsWith } from '../../../shared/physics/grid/board.ts';
import { centreOf, Tile } from '../../../shared/physics/grid/tiles.ts';
import { fitCamera, followCamera, isScaleOverridden } from '../../render/camera.ts';
import { type Frame, poseOf, screenPlayers } from '../../render/frame.ts';
import { drawOffscreenMarker } from '../../render/labels.ts';
import { COLOURS } from '../../render/palette.ts';
import { HEART_COLOUR } from '../../render/physics/falling.ts';
import { safeArea, type Viewport } from '../../render/viewport.ts';

/** A hero is hard to see at a smaller scale, so the camera then follows him. */
const FEWEST_PIXELS_PER_TILE = 18;
const FOLLOWING_PIXELS_PER_TILE = 25;

/** Before the start and in a pause it shows the whole, so that the player can plan. Returns whether it follows. */
export function updateCamera(viewport: Viewport, frame: Frame, hero: Hero, whole: Rect): boolean {
  const { width, height } = safeArea(viewport);
  const { paused, startTick } = only(frame.world, MATCH);
  const sharesCave = screenPlayers(frame).length > 1 && !viewport.pane;
  const isMoving =
    frame.phase === 'play' &&
    hero.id === frame.seat &&
    !sharesCave &&
    !paused &&
    frame.world.tick >= startTick;
  const fits = Math.min(width / whole.width, height / whole.height) >= FEWEST_PIXELS_PER_TILE;
  const follows = isMoving && !fits && !isScaleOverridden(viewport);
  const at = poseOf(frame, HERO, hero.id) ?? centreOf(hero);
  if (follows)
    followCamera(viewport, at, { scale: FOLLOWING_PIXELS_PER_TILE, bounds: whole, lagSeconds: 0.15 });
  else fitCamera(viewport, whole);
  return follows;
}

/** Points to the hearts that are off the screen, and to the door once it is open. */
export function pointToGoals(viewport: Viewport, { world }: Frame, cave: Cave): void {
  const [tile, colour] = cave.heartsLeft > 0 ? [Tile.Heart, HEART_COLOUR] : [Tile.Door, COLOURS.gold];
  for (const cell of cellsWith(caveBoard(world, cave), tile))
    drawOffscreenMarker(viewport, centreOf(cell), colour);
}
