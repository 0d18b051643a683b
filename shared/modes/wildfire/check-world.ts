// What the laws take for granted of a world, and an uploaded one might not keep to.
import { positionOf } from '../../engine/math/fixed.ts';
import type { Vec2 } from '../../engine/math/vec2.ts';
import { all, MAX_SEATS } from '../../engine/world/entities.ts';
import { isKnown, type World } from '../../engine/world/world.ts';
import { CALL } from './calls.ts';
import { FIREFIGHTER, HOUSE, SEASON, VILLAGE } from './state.ts';
import { areStrokesValid } from './strokes.ts';

/** The laws visit every tile of every house. No map comes near this. */
const MAX_HOUSE_TILES = 50_000;

export function worldProblem(world: World): string | undefined {
  const [villages, houses] = [all(world, VILLAGE), all(world, HOUSE)];
  const places: Vec2[] = [
    ...villages,
    ...houses,
    ...all(world, CALL),
    ...all(world, FIREFIGHTER).map(positionOf),
  ];
  const houseTiles = houses.reduce((sum, { width, height }) => sum + width * height, 0);
  if (all(world, SEASON).length !== 1 || villages.length === 0) return 'it lacks a season or a village';
  if (places.some(({ x, y }) => !isKnown(world, x, y))) return 'something lies outside the map';
  if (houses.some(({ width, height }) => width < 1 || height < 1) || houseTiles > MAX_HOUSE_TILES)
    return 'its houses have impossible sizes';
  if (all(world, CALL).length > MAX_SEATS) return 'it has more calls than seats';
  if (!areStrokesValid(world)) return 'it has impossible brush strokes';
  return undefined;
}
