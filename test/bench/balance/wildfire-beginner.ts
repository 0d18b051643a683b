// A first match of Wildfire. The beginner only hoses, and walks straight at whatever the screen points to.

import { stickButtons } from '../../../client/input/devices.ts';
import { chance } from '../../../shared/engine/math/random.ts';
import {
  add,
  contains,
  distance,
  length,
  perpendicular,
  scale,
  sub,
  vec,
} from '../../../shared/engine/math/vec2.ts';
import { Button } from '../../../shared/engine/world/input.ts';
import { cellsAround, minBy } from '../../../shared/modes/wildfire/land.ts';
import { HouseState, rectCentre, TANK_SPLASHES } from '../../../shared/modes/wildfire/state.ts';
import { AIM_STEPS_PER_TILE, HOSE_TILES } from '../../../shared/modes/wildfire/tools.ts';
import { Flame } from '../../../shared/physics/fire/state.ts';
import { cellOf, centreOf } from '../../../shared/physics/grid/tiles.ts';
import { createAimError, createReaction, REACTION_TICKS } from './hand.ts';

const GLANCE_TICKS = 12;
/** This is half the height of a desktop's screen. */
const SIGHT_TILES = 11;
const HOME_TILES = 40;
const AIM_ERROR_TILES = 2;
const DOTS = cellsAround(vec(0, 0), HOME_TILES / 4).map((dot) => scale(dot, 4));
const WELL_OFFSET = vec(0.5, -1.5);

/** It follows the page: to a burning house, to lightning over a roof, or else to a fire on the minimap. */
function glance(view, here, wasFetching) {
  const home = view.entities('village')[view.seat];
  const isAtHome = (place) => distance(place, home) < HOME_TILES;
  const isFlame = ({ x, y }) => view.cell('flames', x, y) === Flame.Burning;
  const nearest = (places, to) => minBy(places, (place) => distance(place, to));
  const houses = view.entities('house').filter(({ village }) => village === home.id);
  const alight = houses.filter(({ state }) => state === HouseState.Alight).map(rectCentre);
  const struck = view.entities('strike').filter((strike) => houses.some((each) => contains(each, strike)));
  const house = nearest(alight, here) ?? nearest(struck, here);
  const flame = nearest(cellsAround(cellOf(here), SIGHT_TILES).filter(isFlame).map(centreOf), house ?? here);
  const { water } = view.entities('gnome')[view.seat];
  if (wasFetching ? water < TANK_SPLASHES : water === 0)
    return { goal: add(home, WELL_OFFSET), slack: 1.8, isFetching: true };
  const farFire = () => nearest(DOTS.map((dot) => add(home, dot)).filter(isFlame), home);
  const goal = house ?? (flame && isAtHome(flame) ? flame : farFire()) ?? home;
  return { goal, slack: HOSE_TILES - 2, flame };
}

export function beginner(random) {
  const late = createReaction();
  const errors = [0, 1].map(() => createAimError(random, AIM_ERROR_TILES));
  let [seen, lastPlace, detour] = [];
  return (view) => {
    const here = view.entities('gnome')[view.seat].pose;
    if (view.tick % GLANCE_TICKS === 0) seen = glance(view, here, seen?.isFetching);
    const { goal, slack, flame } = late(seen);
    const way = sub(goal, here);
    const walks = length(way) > slack;
    if (view.tick % REACTION_TICKS === 0) {
      const isBlocked = walks && lastPlace && distance(lastPlace, here) < 0.5;
      detour = isBlocked ? scale(perpendicular(way), chance(random, 0.5) ? 1 : -1) : undefined;
      lastPlace = walks ? here : undefined;
    }
    const buttons = walks ? stickButtons(detour ?? way) : 0;
    if (!flame || distance(flame, here) > HOSE_TILES + 1) return { buttons };
    const error = vec(...errors.map((errorAt) => errorAt(view.tick)));
    const aim = scale(add(sub(flame, here), error), AIM_STEPS_PER_TILE);
    return { buttons: buttons | Button.Primary, aimX: aim.x, aimY: aim.y };
  };
}
