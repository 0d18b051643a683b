// Models of people at Archery. None of them runs, dodges, or reads the wind.
import { randomBetween } from '../../../shared/engine/math/random.ts';
import { clamp } from '../../../shared/engine/math/scalar.ts';
import { Button } from '../../../shared/engine/world/input.ts';
import { ArrowState, archerOf } from '../../../shared/physics/gnomes/arrow.ts';
import { FULL_DRAW_AIM, FULL_DRAW_TICKS } from '../../../shared/physics/gnomes/bow.ts';
import { createReaction, REACTION_TICKS } from './hand.ts';

const DEGREE = Math.PI / 180;

const own = (view, kind) => view.entities(kind).find(({ id }) => id === view.seat);

function rivalOf(view) {
  const { team } = own(view, 'seat');
  const rival = view.entities('seat').find((seat) => seat.team !== team);
  return view.entities('gnome').find(({ id }) => id === rival.id).pose;
}

/** Holds the button until the bow is drawn this far, and then lets go. */
function shoot(view, { degrees, draw }) {
  const { drawnAt } = own(view, 'bow');
  const side = Math.sign(rivalOf(view).x - own(view, 'gnome').pose.x);
  return {
    buttons: drawnAt > 0 && view.tick - drawnAt >= draw * FULL_DRAW_TICKS ? 0 : Button.Primary,
    aimX: side * Math.cos(degrees * DEGREE) * draw * FULL_DRAW_AIM,
    aimY: -Math.sin(degrees * DEGREE) * draw * FULL_DRAW_AIM,
  };
}

/** Shoots towards the rival as fast as it can, within these ranges, and never looks where an arrow lands. */
export const blindArcher = (degrees, draws) => (random) => {
  let shot;
  return (view) => {
    shot ??= { degrees: randomBetween(random, ...degrees), draw: randomBetween(random, ...draws) };
    const input = shoot(view, shot);
    if (input.buttons === 0) shot = undefined;
    return input;
  };
};

/** It lobs each arrow, watches it land, and draws further or less far. Its hand is off by up to 7° and a tile. */
export function beginner(random) {
  const late = createReaction();
  let draw = randomBetween(random, 0.4, 1);
  let [shot, watchFrom, lastSeen] = [undefined, 0, undefined];
  const correct = (view, landing) => {
    const [here, rival] = [own(view, 'gnome').pose, rivalOf(view)];
    const shortBy = (rival.x - landing.x) * Math.sign(rival.x - here.x);
    draw = clamp(draw + clamp(shortBy / 200, -0.08, 0.08), 0.2, 1);
  };
  return (view) => {
    const isOwn = (arrow) => archerOf(arrow) === view.seat && arrow.state === ArrowState.Flying;
    const flying = late(view.entities('arrow').find(isOwn)?.pose);
    if (lastSeen && !flying) correct(view, lastSeen);
    lastSeen = flying;
    if (flying || view.tick < watchFrom + 2 * REACTION_TICKS) return undefined;
    shot ??= { degrees: 50 + randomBetween(random, -7, 7), draw: draw + randomBetween(random, -1, 1) / 12 };
    const input = shoot(view, shot);
    if (input.buttons === 0) [shot, watchFrom] = [undefined, view.tick];
    return input;
  };
}
