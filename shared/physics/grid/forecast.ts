// For the editor: what happens on a map if nobody interferes.
import type { Size } from '../../engine/maps/map.ts';
import type { Vec2 } from '../../engine/math/vec2.ts';
import type { MapForecast } from '../../engine/mode/editor.ts';
import { DIAGONALS, forecastBall, type TileAt } from './ricochet.ts';
import { cellsOf, centreOf } from './tiles.ts';

const FORECAST_STEPS = 30;

/** A serve may take any of the four diagonals. */
export function ballPaths(at: TileAt, cell: Vec2): Vec2[][] {
  return DIAGONALS.map((heading) =>
    [cell, ...forecastBall(at, { cell, heading }, FORECAST_STEPS).map((step) => step.cell)].map(centreOf),
  );
}

/** Plays frames until the tiles rest, and returns the cells that then hold another tile than at first. */
export function settle(size: Size, at: TileAt, playFrame: () => void): NonNullable<MapForecast['settled']> {
  const cells = cellsOf({ x: 0, y: 0, width: size.width, height: size.height });
  const first = cells.map(at);
  let last = first;
  // A rock may teeter, and a fuse burn, for a few frames in which no tile changes.
  for (let frame = 0, stillFrames = 0; stillFrames < 6 && frame < 3 * size.height; frame++) {
    playFrame();
    const next = cells.map(at);
    stillFrames = next.every((tile, index) => tile === last[index]) ? stillFrames + 1 : 0;
    last = next;
  }
  return cells.flatMap((cell, index) => (last[index] === first[index] ? [] : [{ cell, tile: last[index] }]));
}
