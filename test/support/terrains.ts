// Seeded terrains of the kinds that people's pictures have, and matches of bots on them.
import { createRandom, randomBetween } from '../../shared/engine/math/random.ts';
import { vec } from '../../shared/engine/math/vec2.ts';
import { playBots } from '../../shared/engine/mode/match.ts';
import { ARCHERY } from '../../shared/modes/archery/mode.ts';
import {
  below,
  blankTerrain,
  box,
  curve,
  cut,
  ellipse,
  fill,
  stroke,
} from '../../shared/physics/terrain/paint.ts';
import { worldOf } from './worlds.ts';

const times = (count, make) =>
  Array.from({ length: Math.max(1, Math.round(count)) }, (_, index) => make(index));

function hills({ width, height }, roll, stepTiles, highest, lowest) {
  return below(
    curve(...times(width / stepTiles + 2, (index) => [index * stepTiles, height * roll(highest, lowest)])),
  );
}

const PAINTERS = {
  /** Winding tunnels and chambers in solid rock. */
  caves(canvas, roll) {
    const { width, height } = canvas;
    fill(canvas, box(0, 0, width, height));
    times((width * height) / 700, () => {
      let at = vec(roll(4, width - 4), roll(4, height - 4));
      const inside = (value, size) => Math.min(size - 6, Math.max(6, value));
      const path = times(roll(3, 7), () => {
        at = vec(inside(at.x + roll(-14, 14), width), inside(at.y + roll(-7, 7), height) + roll(0, 0.1));
        return at;
      });
      cut(canvas, stroke(path, roll(1.2, 3)), ellipse(at, roll(2, 5), roll(2, 5)));
    });
  },
  /** Sealed rooms of many sizes. */
  rooms(canvas, roll) {
    const { width, height } = canvas;
    fill(canvas, box(0, 0, width, height));
    for (let top = 2, tall = roll(5, 18); top + tall < height; top += tall + roll(2, 5), tall = roll(5, 18)) {
      for (
        let left = 2, wide = roll(8, 36);
        left + wide < width;
        left += wide + roll(2, 6), wide = roll(8, 36)
      )
        cut(canvas, box(left, top, wide, tall));
    }
  },
  /** Walls from the ground to the top edge, or nearly. */
  walls(canvas, roll) {
    const { width, height } = canvas;
    fill(canvas, hills(canvas, roll, 14, 0.78, 0.9));
    times(width / roll(20, 60), () =>
      fill(canvas, box(roll(0.1, 0.9) * width, roll(-6, 3), roll(1, 8), 2 * height)),
    );
  },
  mountains: (canvas, roll) => fill(canvas, hills(canvas, roll, roll(8, 24), -0.05, 0.95)),
  islands(canvas, roll) {
    const { width, height } = canvas;
    times(2 + (width * height) / roll(700, 2500), () =>
      fill(canvas, ellipse(vec(roll(0, width), roll(0.2, 0.95) * height), roll(3, 13), roll(1.5, 7))),
    );
  },
};

export const TERRAIN_KINDS = Object.keys(PAINTERS);

/** A map with no things, as an uploaded picture is. A large one is 4096 pixels a side. */
export function generateTerrain(kind, seed, isLarge = false) {
  const random = createRandom(seed);
  const roll = (low, high) => randomBetween(random, low, high);
  const canvas = isLarge
    ? blankTerrain(256, 256)
    : blankTerrain(Math.round(roll(50, 160)), Math.round(roll(30, 90)));
  PAINTERS[kind](canvas, roll);
  return {
    mode: 'archery',
    name: `${kind} ${seed}`,
    author: '',
    rows: [],
    things: [],
    settings: {},
    ...canvas,
  };
}

/** Plays four fierce bots until they have hit rivals this often, or the match is over. */
export function countHits(map, enough, seed = 1) {
  const world = worldOf(ARCHERY, { map, seed, players: 4 });
  const play = playBots(ARCHERY, world, () => 3);
  let hits = 0;
  while (hits < enough && !ARCHERY.outcome(world)) {
    play();
    hits += world.events.filter(({ name }) => name === 'struck').length;
  }
  return { hits, ticks: world.tick };
}
