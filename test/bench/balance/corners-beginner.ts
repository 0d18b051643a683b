// People who are new to Four Corners, as `play` functions. They use a mouse, so nothing places their block for them.
import { chance, pick, randomBetween } from '../../../shared/engine/math/random.ts';
import {
  add,
  addScaled,
  distance,
  fromAngle,
  rotate,
  scale,
  sub,
  vec,
} from '../../../shared/engine/math/vec2.ts';
import { Button } from '../../../shared/engine/world/input.ts';
import { seconds } from '../../../shared/engine/world/units.ts';
import { aimAlong, aimAt } from '../../../shared/modes/corners/blocks.ts';
import { createAimError, createReaction, REACTION_TICKS } from './hand.ts';

/** It points at the dots, this many steps ahead of where it saw the ball, but foresees no bounce. */
const LEAD_STEPS = 4;
const POINTER_ERROR_TILES = 1.5;
const TOOL_ERROR_RADIANS = 0.3;
const TOOL_TICKS = seconds(1);

const nearest = (things, to) => things.toSorted((a, b) => distance(a.pose, to) - distance(b.pose, to))[0];

/** It takes the bungee when the ball is high above, and now and then shoots when the ball is far off. */
function chooseTool(random, here, spot, rival) {
  if (here.y - spot.y > 6 && chance(random, 0.4)) return { button: Button.Secondary, at: spot };
  const isIdle = distance(here, spot) > 12 && rival && distance(here, rival.pose) < 16;
  return isIdle && chance(random, 0.15) ? { button: Button.Primary, at: rival.pose } : undefined;
}

/** It chases the ball and holds its block in the way, with no thought of where the ball will then go. */
export function beginner(random) {
  const late = createReaction();
  const [errorX, errorY] = [0, 1].map(() => createAimError(random, POINTER_ERROR_TILES));
  const toolError = createAimError(random, TOOL_ERROR_RADIANS);
  let [tool, jumps, decidesAt] = [undefined, false, 0];
  return (view) => {
    const gnomes = view.entities('gnome');
    const seen = late({ balls: view.entities('ball'), gnomes });
    const own = gnomes.find(({ id }) => id === view.seat);
    if (!own) return { buttons: 0 };
    const here = own.pose;
    const ball = nearest(seen.balls, here);
    const spot = addScaled(ball.pose, vec(ball.dx, ball.dy), LEAD_STEPS);
    const side = Math.abs(spot.x - here.x) < 2 ? 0 : spot.x < here.x ? Button.Left : Button.Right;
    if (view.tick >= decidesAt) {
      const seats = view.entities('seat');
      const rivals = seen.gnomes.filter(({ id }) => seats[id].team !== seats[view.seat].team);
      // A tool is let go for a moment before the next is taken.
      if (tool?.button) tool = { ...tool, button: 0 };
      else tool = chooseTool(random, here, spot, nearest(rivals, here));
      jumps =
        !jumps &&
        !tool &&
        ((side !== 0 && own.vx === 0) || (here.y - spot.y > 3 && distance(here, spot) < 9));
      decidesAt = view.tick + (tool?.button ? TOOL_TICKS : tool ? REACTION_TICKS / 2 : REACTION_TICKS);
    }
    if (tool)
      return { buttons: side | tool.button, ...aimAlong(rotate(sub(tool.at, here), toolError(view.tick))) };
    const pointer = add(spot, vec(errorX(view.tick), errorY(view.tick)));
    return { buttons: side | (jumps ? Button.Jump : 0), ...aimAt(sub(pointer, here)) };
  };
}

/** It never looks at the screen. It holds some keys and a place for the mouse, and changes them about once a second. */
export function blind(random) {
  let changesAt = 0;
  return ({ tick }) => {
    if (tick < changesAt) return undefined;
    changesAt = tick + seconds(randomBetween(random, 0.4, 1.6));
    const run = pick(random, [Button.Left, Button.Right]);
    const other = pick(random, [0, Button.Jump, Button.Primary, Button.Secondary]);
    return { buttons: run | other, ...aimAt(scale(fromAngle(randomBetween(random, -Math.PI, Math.PI)), 8)) };
  };
}
