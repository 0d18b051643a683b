// What the player should do next and where, and who is calling for help.

import { positionOf } from '../../../shared/engine/math/fixed.ts';
import { contains, distance, type Vec2 } from '../../../shared/engine/math/vec2.ts';
import { all, find, only } from '../../../shared/engine/world/entities.ts';
import type { World } from '../../../shared/engine/world/world.ts';
import { CALL } from '../../../shared/modes/wildfire/calls.ts';
import { minBy } from '../../../shared/modes/wildfire/land.ts';
import { STRIKE } from '../../../shared/modes/wildfire/lightning.ts';
import { isFar, nearestWater, waypointTo } from '../../../shared/modes/wildfire/routes.ts';
import {
  FIREFIGHTER,
  type Firefighter,
  HouseState,
  houseAt,
  isUnderground,
  nearestVillage,
  rectCentre,
  SEASON,
  standingHouses,
  Threat,
  type Village,
} from '../../../shared/modes/wildfire/state.ts';
import { guardsOf, homeOf, stormVillages, villageName } from '../../../shared/modes/wildfire/villages.ts';
import { cellOf, centreOf } from '../../../shared/physics/grid/tiles.ts';
import { visibleArea } from '../../render/camera.ts';
import { type Frame, nameOf } from '../../render/frame.ts';
import { drawLabel } from '../../render/labels.ts';
import { drawGoal, drawGoalPointer } from '../../render/markers.ts';
import { COLOURS, seatIdentity } from '../../render/palette.ts';
import { fillPath, strokeArc, strokeLine } from '../../render/shapes.ts';
import { ambientSeconds, type Viewport } from '../../render/viewport.ts';

const FIRE_RANGE_TILES = 56;
/** Flames this close keep a player busy, so no arrow leads away from them to other flames. */
const BUSY_TILES = 9;

export interface Task {
  readonly at: Vec2;
  readonly label: string;
  /** The radius of its ring in tiles. Flames and lightning are plain to see, and have none. */
  readonly radius?: number;
}

const nearestTo = (from: Vec2, places: readonly Vec2[]): Vec2 | undefined =>
  minBy(places, (at) => (distance(at, from) < FIRE_RANGE_TILES ? distance(at, from) : Infinity));

function travelTask(world: World, here: Vec2, village: Village, label: string): Task {
  return { at: centreOf(waypointTo(world, here, village)), label, radius: 1.3 };
}

function roofTask(world: World, here: Vec2, village: Village): Task | undefined {
  const alight = standingHouses(world, village).filter(({ state }) => state === HouseState.Alight);
  const house = nearestTo(here, alight.map(rectCentre));
  if (house) return { at: house, label: 'Hose this house!', radius: 2.3 };
  const struck = all(world, STRIKE).filter((strike) => houseAt(world, strike)?.village === village.id);
  const strike = nearestTo(here, struck);
  return strike && { at: centreOf(strike), label: 'Lightning on a roof!' };
}

/** Of several fires, it picks the one that is closest to `defended`. */
function fireTask(world: World, here: Vec2, defended: Vec2, fires: readonly Vec2[]): Task | undefined {
  const fire = nearestTo(defended, fires);
  const strike = nearestTo(defended, all(world, STRIKE));
  if (fire) return { at: fires.find((at) => distance(at, here) < BUSY_TILES) ?? fire, label: 'Fire' };
  return strike && { at: centreOf(strike), label: 'Lightning' };
}

/** Returns the most urgent thing for a firefighter to do in a storm. `fires` are the minimap's. */
export function nextTask(world: World, firefighter: Firefighter, fires: readonly Vec2[]): Task | undefined {
  const here = cellOf(positionOf(firefighter));
  const [home, local] = [homeOf(world, firefighter.id), nearestVillage(world, here)];
  const goHome = (): Task => travelTask(world, here, home, 'To your village');
  const isAway = local !== home || isFar(world, here, home);
  if (isUnderground(world, here)) return goHome();
  if (isAway && home.threat >= Threat.AtTheDoor) return goHome();
  if (firefighter.water === 0)
    return { at: centreOf(nearestWater(world, here, local) ?? local), label: 'Refill here', radius: 1.3 };
  const roof = roofTask(world, here, local);
  if (roof) return roof;
  const isNeglected = (village: Village): boolean =>
    village.threat > Math.max(local.threat, Threat.Near) && guardsOf(world, village).length === 0;
  const unguarded = stormVillages(world).find(isNeglected);
  if (unguarded) return travelTask(world, here, unguarded, `Fire at ${villageName(world, unguarded.id)}`);
  const isCalledHere = all(world, CALL).some((call) => nearestVillage(world, call) === local);
  return fireTask(world, here, local, fires) ?? (isAway && !isCalledHere ? goHome() : undefined);
}

function drawTask(viewport: Viewport, { at, label, radius }: Task): void {
  if (!contains(visibleArea(viewport), at)) drawGoalPointer(viewport, at, { label });
  else if (radius) {
    drawGoal(viewport, at, radius);
    drawLabel(viewport, label, at, { colour: COLOURS.gold, lift: radius * viewport.camera.scale + 48 });
  }
}

/** Each call is a flag in the caller's colour. */
export function drawFlags(viewport: Viewport, world: World): void {
  const { ctx } = viewport;
  for (const call of all(world, CALL)) {
    const [{ colour }, at] = [seatIdentity(call.id), centreOf(call)];
    strokeArc(ctx, colour, 0.12, at, 1 + 1.5 * (ambientSeconds(viewport) % 1));
    strokeLine(ctx, COLOURS.paper, 0.12, [at, { x: at.x, y: at.y - 4 }]);
    fillPath(ctx, colour, `M${at.x} ${at.y - 4}l1.5 .5l-1.5 .5Z`);
  }
}

/** The pointer to a far call leads to the right gate. */
function drawCalls(viewport: Viewport, frame: Frame, here: Vec2): void {
  for (const call of all(frame.world, CALL)) {
    if (call.id === frame.seat) continue;
    const { colour } = seatIdentity(call.id);
    const [label, way] = [`${nameOf(frame, call.id)} calls`, centreOf(waypointTo(frame.world, here, call))];
    drawGoalPointer(viewport, way, { colour, label });
    if (contains(visibleArea(viewport), way))
      drawLabel(viewport, label, way, { colour, lift: -viewport.camera.scale });
  }
}

export function drawGuidance(viewport: Viewport, frame: Frame, here: Vec2, fires: readonly Vec2[]): void {
  const { world, seat, phase } = frame;
  if (phase !== 'play') return;
  drawCalls(viewport, frame, cellOf(here));
  const own = only(world, SEASON).endsAt > 0 ? find(world, FIREFIGHTER, seat) : undefined;
  if (own?.wakesAt) return;
  const task = own ? nextTask(world, own, fires) : fireTask(world, here, here, fires);
  if (task) drawTask(viewport, task);
}
