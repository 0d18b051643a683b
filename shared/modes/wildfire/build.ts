import type { GameMap, LegendEntry, MapProblem, Palette, Thing } from '../../engine/maps/map.ts';
import { distance, equals, type Rect, type Vec2, vec } from '../../engine/math/vec2.ts';
import { emptyWorld } from '../../engine/mode/match.ts';
import { all, spawn } from '../../engine/world/entities.ts';
import { layerOf, type Setup, type World } from '../../engine/world/world.ts';
import {
  cellAt,
  cellOf,
  cellsOf,
  indexAt,
  isSolidTile,
  paintRows,
  Tile,
  tileAt,
} from '../../physics/grid/tiles.ts';
import { generate, MIN_GENERATED_TILES } from './generator.ts';
import { FLOOR, Floor, isGreen, linkPortals, minBy, PORTAL, setFloor } from './land.ts';
import { MAX_SIDE_TILES, updateMinimap } from './minimap.ts';
import { RULES } from './rules.ts';
import * as state from './state.ts';
import { STORM_TICKS, stormCount } from './villages.ts';

const MAX_HOUSE_TILES = 3;
const MAX_HOUSE_CELLS = 4000;
const REFUGE_TILES = 20;

export const LEGEND: readonly (LegendEntry & { readonly floor: Floor })[] = [
  { char: '.', label: 'Grass', tile: Tile.Empty, floor: Floor.Grass },
  { char: ',', label: 'Woodland', tile: Tile.Empty, floor: Floor.Woodland },
  { char: 'w', label: 'Wheat', tile: Tile.Empty, floor: Floor.Crop },
  { char: '~', label: 'Water', tile: Tile.Empty, floor: Floor.Water },
  { char: '=', label: 'Road', tile: Tile.Empty, floor: Floor.Road },
  { char: ':', label: 'Cobbles', tile: Tile.Empty, floor: Floor.Cobbles },
  { char: 'T', label: 'Tree', tile: Tile.Tree, floor: Floor.Woodland },
  { char: 'b', label: 'Bush', tile: Tile.Bush, floor: Floor.Grass },
  { char: 'H', label: 'House', tile: Tile.House, floor: Floor.Grass },
  { char: '+', label: 'Fence', tile: Tile.Fence, floor: Floor.Grass },
  { char: 'O', label: 'Well', tile: Tile.Well, floor: Floor.Cobbles },
  { char: '#', label: 'Stone', tile: Tile.Stone, floor: Floor.Cobbles },
];

export const SPECIES_BY_KIND = new Map(
  Object.entries(state.Species).map(([name, species]) => [name.toLowerCase(), species]),
);

export const PALETTE: Palette = {
  legend: LEGEND,
  things: [
    { kind: 'village', label: 'Village square', max: 36 },
    { kind: 'portal', label: 'Portal (joined in pairs)', max: 64 },
    ...Object.keys(state.Species).map((label) => ({ kind: label.toLowerCase(), label, max: 200 })),
  ],
  terrain: false,
};

const cellsOfKind = ({ things }: GameMap, wanted: string): Vec2[] =>
  things.filter(({ kind }) => kind === wanted).map(cellOf);

const entryAt = (map: GameMap, { x, y }: Vec2): (typeof LEGEND)[number] | undefined =>
  LEGEND.find(({ char }) => char === map.rows[y]?.[x]);

function thingProblems(map: GameMap, thing: Thing, index: number): MapProblem[] {
  const at = cellOf(thing);
  if (isSolidTile((entryAt(map, at)?.tile ?? Tile.Metal) as Tile)) {
    return [{ message: `A ${thing.kind} must stand on open ground.`, at }];
  }
  const isShared = map.things.slice(0, index).some((other) => equals(cellOf(other), at));
  return isShared ? [{ message: `A ${thing.kind} must have a tile to itself.`, at }] : [];
}

function checkDrawnMap(map: GameMap): MapProblem[] {
  const problems = map.things.flatMap((thing, index) => thingProblems(map, thing, index));
  const portals = cellsOfKind(map, 'portal');
  const houseCells = map.rows.reduce((sum, row) => sum + row.split('H').length - 1, 0);
  if (cellsOfKind(map, 'village').length === 0)
    problems.push({ message: 'Add a village square to start from.' });
  if (houseCells === 0) problems.push({ message: 'Add a house to save.' });
  if (houseCells > MAX_HOUSE_CELLS) {
    problems.push({ message: `Houses cover ${houseCells} tiles, and the most is ${MAX_HOUSE_CELLS}.` });
  }
  if (portals.length % 2 === 1) problems.push({ message: 'This portal has no partner.', at: portals.at(-1) });
  return problems;
}

/** Cuts the House tiles into rectangles, each as large as a cottage at most. */
function addHouseAt(world: World, corner: Vec2, claimed: Set<number>): void {
  const isUnclaimed = (cell: Vec2): boolean =>
    tileAt(world, cell) === Tile.House && !claimed.has(indexAt(world, cell));
  if (!isUnclaimed(corner)) return;
  let plot: Rect = { ...corner, width: 1, height: 1 };
  for (const side of ['width', 'height'] as const) {
    while (plot[side] < MAX_HOUSE_TILES && cellsOf({ ...plot, [side]: plot[side] + 1 }).every(isUnclaimed)) {
      plot = { ...plot, [side]: plot[side] + 1 };
    }
  }
  for (const cell of cellsOf(plot)) claimed.add(indexAt(world, cell));
  spawn(world, state.HOUSE, { ...plot, village: state.nearestVillage(world, state.rectCentre(plot)).id });
}

function buildDrawnMap(world: World, map: GameMap): void {
  paintRows(world, LEGEND, map.rows);
  const portals = cellsOfKind(map, 'portal');
  for (let i = 1; i < portals.length; i += 2) linkPortals(world, portals[i - 1], portals[i]);
  for (const centre of cellsOfKind(map, 'village')) {
    const nearest = minBy(all(world, PORTAL), ({ id }) => distance(cellAt(world, id), centre));
    const isClose = nearest && distance(cellAt(world, nearest.id), centre) < REFUGE_TILES;
    spawn(world, state.VILLAGE, { ...centre, refuge: isClose ? nearest.id : indexAt(world, centre) });
  }
  const claimed = new Set<number>();
  for (let y = 0; y < map.height; y++) {
    for (let x = 0; x < map.width; x++) {
      setFloor(world, vec(x, y), entryAt(map, vec(x, y))?.floor ?? Floor.Grass);
      addHouseAt(world, vec(x, y), claimed);
    }
  }
  for (const thing of map.things) {
    const species = SPECIES_BY_KIND.get(thing.kind);
    if (species && !state.hasCreature(world, cellOf(thing))) state.addCreature(world, cellOf(thing), species);
  }
}

export function checkMap(map: GameMap): MapProblem[] {
  if (Math.max(map.width, map.height) > MAX_SIDE_TILES) {
    return [{ message: `A Wildfire map is at most ${MAX_SIDE_TILES} tiles each way.` }];
  }
  if (map.rows.length > 0) return checkDrawnMap(map);
  if (map.settings.generator !== 'country') {
    return [{ message: 'A map with no rows needs the setting "generator": "country".' }];
  }
  const fits = Math.min(map.width, map.height) >= MIN_GENERATED_TILES;
  return fits ? [] : [{ message: `A generated map is at least ${MIN_GENERATED_TILES} tiles each way.` }];
}

export function build(setup: Setup, map: GameMap): World {
  const world = emptyWorld(RULES, setup, map);
  const season = spawn(world, state.SEASON, { surfaceRows: map.height, greenPercent: 100 });
  if (map.rows.length > 0) buildDrawnMap(world, map);
  else generate(world);
  const floor = layerOf(world, FLOOR).cells;
  for (let index = 0; index < floor.length; index++) if (isGreen(floor[index])) season.greenAtStart++;
  season.endsAt = state.isSandbox(world) ? 0 : stormCount(world) * STORM_TICKS;
  updateMinimap(world, { left: 0, top: 0, right: world.width, bottom: world.height });
  return world;
}
