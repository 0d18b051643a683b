import { positionOf } from '../../../../shared/engine/math/fixed.ts';
import { sub, vec } from '../../../../shared/engine/math/vec2.ts';
import { find, NOBODY } from '../../../../shared/engine/world/entities.ts';
import { Button, NO_INPUT } from '../../../../shared/engine/world/input.ts';
import { step } from '../../../../shared/engine/world/step.ts';
import { aimAlong, aimAt } from '../../../../shared/modes/corners/blocks.ts';
import { CORNERS } from '../../../../shared/modes/corners/mode.ts';
import { FULL_DRAW_TICKS } from '../../../../shared/physics/gnomes/bow.ts';
import { GNOME, spawnGnome } from '../../../../shared/physics/gnomes/gnome.ts';
import { serveBall } from '../../../../shared/physics/grid/ball.ts';
import { centreOf, tileAt } from '../../../../shared/physics/grid/tiles.ts';
import { blankTerrain, fill } from '../../../../shared/physics/terrain/paint.ts';
import { everyHazard } from '../../../bench/corners/match-stats.ts';
import { worldOf } from '../../../support/worlds.ts';

const [WIDTH, HEIGHT] = [32, 20];
/** The height of the middle of a gnome that stands on the floor. */
const STANDING = HEIGHT - 1.75;

/** An empty walled room. `cells` are [x, y, characters], and `things` are [kind, x, y]. */
export function room({ cells = [], things = [], shapes = [] } = {}) {
  const rows = Array.from({ length: HEIGHT }, (_, y) =>
    y % (HEIGHT - 1) === 0 ? '#'.repeat(WIDTH) : `#${'.'.repeat(WIDTH - 2)}#`,
  );
  for (const [x, y, text] of cells) rows[y] = rows[y].slice(0, x) + text + rows[y].slice(x + text.length);
  const canvas = blankTerrain(WIDTH, HEIGHT);
  fill(canvas, ...shapes);
  const placed = [
    ['west-start', 6, HEIGHT - 2],
    ['east-start', WIDTH - 7, HEIGHT - 2],
    ['ball', 16, 2],
    ...things,
  ];
  return {
    ...canvas,
    mode: 'corners',
    name: 'Room',
    author: 'Tumbledown',
    rows,
    things: placed.map(([kind, x, y]) => ({ kind, ...centreOf(vec(x, y)) })),
    settings: {},
  };
}

/** Seat 0 is Sun, at x = 6.5, and seat 1 is Moon, at x = 25.5. The ball waits until `roll` is called. */
export function createScene({ players = 2, options = everyHazard('always'), ...plan } = {}) {
  const world = worldOf(CORNERS, { map: room(plan), players, options });
  const events = [];
  let commands = [];
  const tick = () => {
    step(CORNERS.rules, world, commands);
    commands = [];
    events.push(...world.events);
  };
  const scene = {
    world,
    gnome: (seat) => find(world, GNOME, seat),
    at: (seat) => positionOf(scene.gnome(seat)),
    ball: () => world.tables.ball[0],
    hearts: () => CORNERS.teamScores(world),
    tile: (x, y) => tileAt(world, vec(x, y)),
    seen: (name) => events.filter((event) => event.name === name),
    place: (seat, x, y = STANDING) => spawnGnome(world, seat, vec(x, y)),
    hold: (seat, buttons, aim = NO_INPUT) =>
      commands.push({ type: 'input', seat, input: { ...aim, buttons } }),
    blockAt: (seat, x, y) => scene.hold(seat, 0, aimAt(sub(centreOf(vec(x, y)), scene.at(seat)))),
    roll(x, y, dx, dy, owner = NOBODY) {
      serveBall(world, { id: 0, cell: vec(x, y), heading: vec(dx, dy), stepTicks: 8, waitTicks: 0 }).owner =
        owner;
    },
    park() {
      scene.ball().movedAt = 1e9;
    },
    run(ticks) {
      for (let i = 0; i < ticks; i++) tick();
    },
    /** Returns the next event of this name. */
    until(name, limit = 900) {
      for (let i = 0; i < limit; i++) {
        tick();
        const event = world.events.find((candidate) => candidate.name === name);
        if (event) return event;
      }
      throw new Error(`No "${name}" within ${limit} ticks.`);
    },
    /** At full draw. */
    shoot(seat, x, y) {
      scene.hold(seat, Button.Primary, aimAlong(vec(x, y)));
      scene.run(FULL_DRAW_TICKS + 25);
      scene.hold(seat, 0, aimAlong(vec(x, y)));
      scene.run(1);
    },
  };
  scene.park();
  for (const player of world.tables.player) player.safeUntil = 0;
  // Out of the way, above their heads.
  for (const { id } of world.tables.seat) scene.hold(id, 0, aimAt(vec(0, -3)));
  scene.run(1);
  return scene;
}
