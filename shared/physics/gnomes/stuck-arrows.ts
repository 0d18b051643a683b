import {
  fromFixed,
  positionOf,
  setPosition,
  setVelocity,
  toFixed,
  velocityOf,
} from '../../engine/math/fixed.ts';
import { add, addScaled, length, normalize, rotate, scale, sub, type Vec2 } from '../../engine/math/vec2.ts';
import { rotationMatrix, transform, transformBack, type Vec3, vec3 } from '../../engine/math/vec3.ts';
import { find, remove } from '../../engine/world/entities.ts';
import type { World } from '../../engine/world/world.ts';
import { absorbHit, BODY, type Body, toBodySpace, toWorldSpace } from '../bodies/body.ts';
import { LANTERN, type Lantern, lanternMotion, pushLantern } from '../bodies/lantern.ts';
import { isSolidPixel, sweepPoint, toPixel } from '../terrain/collision.ts';
import { carveCrater } from '../terrain/craters.ts';
import { ARROW, ARROW_MASS_KG, type Arrow, ArrowState } from './arrow.ts';
import { findGnome, GNOME_MASS_KG, type Gnome, pushGnome } from './gnome.ts';

// Each `stickIn` function takes an arrow that `flyArrow` has just stopped, and passes its momentum to the host.

/** How far the tip goes into something soft. */
const SINK_TILES = 0.45;
/** How far ahead an arrow looks for the ground, which it may just have chipped away. */
const GROUND_REACH_TILES = 1;
const CHIP_TILES = 0.25;
const CHIP_ABOVE_TILES_PER_S = 30;

const headingOf = (arrow: Arrow): Vec2 => normalize(velocityOf(arrow));
const sunkTip = (arrow: Arrow): Vec2 => addScaled(positionOf(arrow), headingOf(arrow), SINK_TILES);
const flat = ({ x, y }: Vec2): Vec3 => vec3(x, y, 0);

function setState(world: World, arrow: Arrow, state: number, host: number, tip: Vec3, heading: Vec3): void {
  arrow.state = state;
  arrow.host = host;
  arrow.since = world.tick;
  arrow.z = toFixed(tip.z);
  arrow.vz = toFixed(heading.z);
  setPosition(arrow, tip);
  setVelocity(arrow, heading);
}

/** Returns false, and leaves it flying, if there is no ground just ahead of it after all. */
export function stickInGround(world: World, arrow: Arrow): boolean {
  const tip = positionOf(arrow);
  const heading = headingOf(arrow);
  const hit = sweepPoint(world, tip, addScaled(tip, heading, GROUND_REACH_TILES));
  if (hit) setState(world, arrow, ArrowState.InGround, 0, flat(hit.inside), flat(heading));
  return hit !== null;
}

export function stickInGnome(world: World, arrow: Arrow, gnome: Gnome): void {
  const fraction = ARROW_MASS_KG / (ARROW_MASS_KG + GNOME_MASS_KG);
  pushGnome(gnome, scale(sub(velocityOf(arrow), velocityOf(gnome)), fraction));
  const tip = sub(sunkTip(arrow), positionOf(gnome));
  setState(world, arrow, ArrowState.InGnome, gnome.id, flat(tip), flat(headingOf(arrow)));
}

export function stickInBody(world: World, arrow: Arrow, body: Body): void {
  const heading = rotate(headingOf(arrow), -fromFixed(body.angle));
  absorbHit(body, positionOf(arrow), ARROW_MASS_KG, velocityOf(arrow));
  const tip = toBodySpace(body, positionOf(arrow));
  setState(world, arrow, ArrowState.InBody, body.id, flat(tip), flat(heading));
}

export function stickInLantern(world: World, arrow: Arrow, lantern: Lantern): void {
  const rotation = rotationMatrix(lanternMotion(lantern).orientation);
  const tip = transformBack(rotation, flat(sub(sunkTip(arrow), positionOf(lantern))));
  const heading = transformBack(rotation, flat(headingOf(arrow)));
  pushLantern(lantern, positionOf(arrow), scale(sub(velocityOf(arrow), velocityOf(lantern)), ARROW_MASS_KG));
  setState(world, arrow, ArrowState.InLantern, lantern.id, tip, heading);
}

/** Returns the tip and heading of an arrow in a lantern, rotated with the lantern and relative to its centre. */
export function poseInLantern(lantern: Lantern, arrow: Arrow): { tip: Vec3; heading: Vec3 } {
  const rotation = rotationMatrix(lanternMotion(lantern).orientation);
  const turn = (flatPart: Vec2, z: number): Vec3 => transform(rotation, { ...flatPart, z: fromFixed(z) });
  return { tip: turn(positionOf(arrow), arrow.z), heading: turn(velocityOf(arrow), arrow.vz) };
}

/** Returns where its tip is on the map, or null if its host is gone. */
export function tipOf(world: World, arrow: Arrow): Vec2 | null {
  const tip = positionOf(arrow);
  if (arrow.state === ArrowState.InGnome) {
    const gnome = findGnome(world, arrow.host);
    return gnome ? add(positionOf(gnome), tip) : null;
  }
  if (arrow.state === ArrowState.InBody) {
    const body = find(world, BODY, arrow.host);
    return body ? toWorldSpace(body, tip) : null;
  }
  if (arrow.state === ArrowState.InLantern) {
    const lantern = find(world, LANTERN, arrow.host);
    return lantern ? add(positionOf(lantern), poseInLantern(lantern, arrow).tip) : null;
  }
  return tip;
}

/** Lets a stuck arrow fall from where it is. If its host is gone, the arrow is removed. */
export function dropArrow(world: World, arrow: Arrow): void {
  const tip = tipOf(world, arrow);
  if (!tip) remove(world, ARROW, arrow.id);
  else setState(world, arrow, ArrowState.Loose, 0, flat(tip), flat(velocityOf(arrow)));
  arrow.burning = 0;
}

/** A fast shot chips the terrain first. Even if that breaks through, the arrow stops. */
export function landInGround(world: World, arrow: Arrow, at: Vec2): void {
  const chips = arrow.state === ArrowState.Flying && length(velocityOf(arrow)) > CHIP_ABOVE_TILES_PER_S;
  if (chips) carveCrater(world, at, CHIP_TILES);
  if (stickInGround(world, arrow)) return;
  arrow.vx = arrow.vy = 0;
  dropArrow(world, arrow);
}

export function hasLostItsGround(world: World, arrow: Arrow): boolean {
  return (
    arrow.state === ArrowState.InGround &&
    !isSolidPixel(world, toPixel(fromFixed(arrow.x)), toPixel(fromFixed(arrow.y)))
  );
}

export const isInGnome = ({ state, host }: Arrow, seat: number): boolean =>
  state === ArrowState.InGnome && host === seat;
