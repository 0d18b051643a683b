import type { GameMap, Thing } from '../../engine/maps/map.ts';
import { distance, type Vec2, vec } from '../../engine/math/vec2.ts';
import { type BuildWorld, type EditorSpec, rowsOf, thingAt } from '../../engine/mode/editor.ts';
import { type BotMatches, placesOf } from '../../engine/mode/playtest.ts';
import { all, only } from '../../engine/world/entities.ts';
import { layerOf, type World } from '../../engine/world/world.ts';
import { cellAt, cellsOf, centreOf, indexAt, isSolidTile, Tile, tileAt } from '../../physics/grid/tiles.ts';
import { LEGEND, PALETTE, SPECIES_BY_KIND } from './build.ts';
import { MIN_GENERATED_TILES } from './generator.ts';
import { FLOOR, PORTAL } from './land.ts';
import { FIREFIGHTER, HERD, HOUSE_CAUGHT, SEASON, speciesOf, VILLAGE } from './state.ts';
import { STORM_TICKS } from './villages.ts';

const STARTER = { width: 64, height: 48 };
const SQUARE = vec(32, 24);

function starterChar(x: number, y: number): string {
  const [across, down] = [Math.abs(x - SQUARE.x), Math.abs(y - SQUARE.y)];
  const away = distance(vec(x, y), SQUARE);
  if (across >= 4 && across <= 6 && down >= 3 && down <= 5) return 'H';
  if (x === SQUARE.x && y === SQUARE.y - 2) return 'O';
  if (away < 3.5) return ':';
  if (down === 0) return '=';
  return away < 19 ? '.' : (x * x + 3 * y * y + x * y) % 7 < 2 ? 'T' : ',';
}

function charAt(world: World, cell: Vec2): string {
  const [tile, floor] = [tileAt(world, cell), layerOf(world, FLOOR).cells[indexAt(world, cell)]];
  const isBare = tile === Tile.Empty || tile === Tile.Portal;
  const entry = LEGEND.find((each) =>
    isBare ? each.tile === Tile.Empty && each.floor === floor : each.tile === tile,
  );
  return (entry ?? LEGEND[0]).char;
}

function thingsIn(world: World, height: number): Thing[] {
  const taken = new Set<number>();
  const isFree = (cell: Vec2): boolean =>
    cell.y < height && !isSolidTile(tileAt(world, cell)) && !taken.has(indexAt(world, cell));
  const put = (kind: string, cells: readonly Vec2[]): Thing[] =>
    cells.slice(0, PALETTE.things.find((entry) => entry.kind === kind)?.max).map((cell) => {
      taken.add(indexAt(world, cell));
      return { kind, ...centreOf(cell) };
    });
  const pairs = all(world, PORTAL)
    .filter(({ id, to }) => id < to)
    .map(({ id, to }) => [cellAt(world, id), cellAt(world, to)]);
  const herd = layerOf(world, HERD).cells;
  const grazed = cellsOf({ x: 0, y: 0, width: world.width, height }).filter(
    (cell) => herd[indexAt(world, cell)],
  );
  const squares = all(world, VILLAGE).flatMap(
    ({ x, y }) => [vec(x, y), ...cellsOf({ x, y, width: 3, height: 3 })].find(isFree) ?? [],
  );
  return [
    ...put('village', squares),
    ...put('portal', pairs.filter((pair) => pair.every(isFree)).flat()),
    ...[...SPECIES_BY_KIND].flatMap(([kind, species]) =>
      put(
        kind,
        grazed.filter((cell) => isFree(cell) && speciesOf(herd[indexAt(world, cell)]) === species),
      ),
    ),
  ];
}

/** The result is one valley without its cellars, because a drawn map can be no larger, and has no underground. */
function materialize(map: GameMap, build: BuildWorld): GameMap {
  if (map.rows.length > 0) return map;
  const world = build({ ...map, width: MIN_GENERATED_TILES, height: MIN_GENERATED_TILES });
  const size = { width: world.width, height: only(world, SEASON).surfaceRows };
  const rows = rowsOf(size, (x, y) => charAt(world, vec(x, y)));
  return { ...map, ...size, rows, things: thingsIn(world, size.height), settings: {} };
}

/** A country of more than four villages has further storms, which are not played. */
const PLAYTEST: BotMatches = {
  matches: 3,
  bots: 4,
  options: { play: 'storm', difficulty: 'tricky' },
  ticks: STORM_TICKS,
  places: (world) => placesOf(world, FIREFIGHTER),
  score: { event: HOUSE_CAUGHT, name: 'house fire' },
  success: 'The crew saved the villages',
  note: 'The storm was Tricky.',
};

export const EDITOR: EditorSpec = {
  starter: () => ({
    ...STARTER,
    rows: rowsOf(STARTER, starterChar),
    things: [thingAt('village', SQUARE.x + 0.5, SQUARE.y + 0.5), thingAt('sheep', 24.5, 30.5)],
  }),
  things: { village: { flag: 0 }, portal: { isOrdered: true } },
  requiredThings: ['village'],
  materialize,
  playtest: () => PLAYTEST,
  forecast({ things }) {
    const portals = things.filter(({ kind }) => kind === 'portal');
    return { paths: portals.flatMap((portal, index) => (index % 2 ? [[portals[index - 1], portal]] : [])) };
  },
};
