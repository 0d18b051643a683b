import type { Size } from '../../engine/maps/map.ts';
import { type Vec2, vec } from '../../engine/math/vec2.ts';
import type { MapForecast } from '../../engine/mode/editor.ts';
import { type BallGrid, forecastBall } from './ricochet.ts';
import { cellsOf, centreOf, type Tile } from './tiles.ts';

const BALL_FORECAST_STEPS = 30;

/** A serve may take any of the four diagonals. */
export function ballPaths(at: BallGrid['at'], cell: Vec2): Vec2[][] {
  return [vec(1, 1), vec(1, -1), vec(-1, 1), vec(-1, -1)].map((heading) =>
    [{ cell }, ...forecastBall(at, { cell, heading }, BALL_FORECAST_STEPS)].map((step) =>
      centreOf(step.cell),
    ),
  );
}

/** Plays frames until the tiles rest, and returns the cells that then hold another tile than at first. */
export function settle(
  size: Size,
  look: (cell: Vec2) => Tile,
  playFrame: () => void,
): NonNullable<MapForecast['settled']> {
  const cells = cellsOf({ ...vec(0, 0), width: size.width, height: size.height });
  const first = cells.map(look);
  let last = first;
  // A rock may teeter, and a fuse burn, for a few frames in which no tile changes.
  for (let frame = 0, stillFrames = 0; stillFrames < 6 && frame < 3 * size.height; frame++) {
    playFrame();
    const next = cells.map(look);
    stillFrames = next.every((tile, index) => tile === last[index]) ? stillFrames + 1 : 0;
    last = next;
  }
  return cells.flatMap((cell, index) => (last[index] === first[index] ? [] : [{ cell, tile: last[index] }]));
}
