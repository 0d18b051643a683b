// The camera looks ahead of a fast ball, and keeps the rope's whole reach above it on the screen.
import { positionOf, velocityOf } from '../../../shared/engine/math/fixed.ts';
import { clamp } from '../../../shared/engine/math/scalar.ts';
import { add, mix, type Vec2, vec, ZERO } from '../../../shared/engine/math/vec2.ts';
import { all, find, NOBODY } from '../../../shared/engine/world/entities.ts';
import { seconds } from '../../../shared/engine/world/units.ts';
import { standings } from '../../../shared/modes/swing/scoring.ts';
import { ballOf, CHECKPOINT, hasFinished, RACER, type Racer } from '../../../shared/modes/swing/state.ts';
import { BODY } from '../../../shared/physics/bodies/body.ts';
import { followCamera } from '../../render/camera.ts';
import { type Frame, poseOf } from '../../render/frame.ts';
import { decay, safeArea, type Viewport } from '../../render/viewport.ts';
import { themeOf } from './scenery.ts';

/** How many tiles fit across the screen's shorter side. */
const VIEW_TILES = 38;
/** A small pane shows fewer, so that a ball can be followed. A large one is narrow, so it shows more. */
const PANE = { pixelsPerTile: 12, fewestTiles: 31, mostTiles: 46 };
const LEAD_SECONDS = vec(0.5, 0.22);
const LEAD_HALF_LIFE_SECONDS = 0.35;
const LOOK_UP_TILES = 4.5;
const SKY_TILES = 10;
const EDGE_TILES = 6;
const CHEER_TICKS = seconds(2.5);

interface RaceCamera {
  seat: number;
  at: Vec2 | null;
  lead: Vec2;
  /** The tick at which the player last held a button. */
  playedAt: number;
}

export const createRaceCamera = (): RaceCamera => ({ seat: -1, at: null, lead: ZERO, playedAt: 0 });

/** Follows the player's own racer. A spectator, or a finisher who sits still, watches the best still racing. */
function chooseRacer(frame: Frame, camera: RaceCamera): Racer | undefined {
  const { world, seat, input, followed = NOBODY } = frame;
  const chosen = find(world, RACER, followed);
  if (chosen) return chosen;
  const own = find(world, RACER, seat);
  const isOut = (racer: Racer): boolean =>
    hasFinished(world, racer) && world.tick - racer.passedAt > CHEER_TICKS;
  if (input.buttons !== 0) camera.playedAt = world.tick;
  if (own && (!isOut(own) || world.tick - camera.playedAt < CHEER_TICKS)) return own;
  const watched = find(world, RACER, camera.seat);
  const field = standings(world).filter((racer) => !isOut(racer));
  // The camera switches only for a lead of a whole checkpoint, or it would flit between two who are level.
  const keeps = watched && !isOut(watched) && watched.passed + 1 >= (field[0]?.passed ?? 0);
  return keeps ? watched : (field[0] ?? watched ?? own);
}

/** Aims the camera, and returns the racer that it follows. */
export function updateCamera(viewport: Viewport, frame: Frame, camera: RaceCamera): Racer | undefined {
  const { world } = frame;
  const racer = chooseRacer(frame, camera);
  const ball = racer && ballOf(world, racer.id);
  const at = (ball && poseOf(frame, BODY, ball.id)) ?? camera.at ?? positionOf(all(world, CHECKPOINT)[0]);
  const { width, height } = safeArea(viewport);
  const side = Math.min(width, viewport.height);
  const scale =
    side / (viewport.pane ? clamp(side / PANE.pixelsPerTile, PANE.fewestTiles, PANE.mostTiles) : VIEW_TILES);
  const velocity = ball ? velocityOf(ball) : ZERO;
  const ahead = (speed: number, leadSeconds: number, pixels: number): number =>
    clamp(speed * leadSeconds, -pixels / scale / 3, pixels / scale / 3);
  const lead = vec(ahead(velocity.x, LEAD_SECONDS.x, width), ahead(velocity.y, LEAD_SECONDS.y, height));
  camera.lead = mix(lead, camera.lead, decay(viewport, LEAD_HALF_LIFE_SECONDS));
  camera.at = at;
  camera.seat = racer?.id ?? -1;

  const { isUnderground, isRoofed } = themeOf(world.setup.map);
  // The bounds give way to a ball that flies off the map.
  const left = Math.min(0, at.x - EDGE_TILES);
  const top = Math.min(isUnderground ? 0 : -SKY_TILES, at.y - EDGE_TILES);
  const right = Math.max(world.width, at.x + EDGE_TILES);
  // Where there is more to see above, the map's foot lies under the touch buttons, at the very bottom of the screen.
  const foot = world.height - (isRoofed ? 0 : viewport.insets.bottom / scale);
  const bottom = Math.max(foot, Math.min(world.height, at.y + EDGE_TILES));
  const bounds = { x: left, y: top, width: right - left, height: bottom - top };
  const target = add(at, vec(camera.lead.x, camera.lead.y - (isRoofed ? 0 : LOOK_UP_TILES)));
  followCamera(viewport, target, { scale, bounds, lagSeconds: 0.09 });
  return racer;
}
