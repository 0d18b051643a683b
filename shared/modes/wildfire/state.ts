import { positionOf, setPosition, setVelocity } from '../../engine/math/fixed.ts';
import { contains, distance, type Rect, type Vec2, vec, ZERO } from '../../engine/math/vec2.ts';
import { all, defineKind, type EntityOf, field, only, spawn } from '../../engine/world/entities.ts';
import { defineEvent } from '../../engine/world/events.ts';
import { defineLayer, setCell } from '../../engine/world/layer.ts';
import { isKnown, layerOf, type World } from '../../engine/world/world.ts';
import { isBurning } from '../../physics/fire/state.ts';
import { cellsOf, centreOf, indexAt } from '../../physics/grid/tiles.ts';
import { minBy } from './land.ts';

/** A match has exactly one season. */
export const SEASON = defineKind('season', {
  /** The tick at which the rain comes, or 0 for never. */
  endsAt: field.shown(),
  /** The rows of open country. Cellars lie in the rock below them. */
  surfaceRows: field.shown(),
  creatures: field.shown(),
  creaturesAtStart: field.shown(),
  greenPercent: field.shown(),
  greenAtStart: field.private(),
  burnt: field.private(),
  /** The tick until which the minimap is redrawn, since somebody has painted. */
  redrawsUntil: field.private(),
});

export const isSandbox = (world: World): boolean => world.setup.options.play === 'sandbox';

export const isUnderground = (world: World, { y }: Vec2): boolean => y >= only(world, SEASON).surfaceRows;

export const DIFFICULTIES = ['gentle', 'tricky', 'fierce'];

/** Returns an index in DIFFICULTIES. A world from release 0.1.0 has none, and gets the first. */
export const difficultyOf = ({ setup }: World): number =>
  Math.max(0, DIFFICULTIES.indexOf(setup.options.difficulty));

export const TANK_SPLASHES = 40;
export const MAX_SCORCH = 800;

/** A firefighter, seen from above. Its id is its seat. */
export const FIREFIGHTER = defineKind(
  'gnome',
  {
    x: field.predicted(1),
    y: field.predicted(1),
    vx: field.predicted(),
    vy: field.predicted(),
    /** The direction buttons that it last walked by. */
    facing: field.predicted(),
    water: field.predicted(),
    /** At MAX_SCORCH it faints. */
    scorch: field.predicted(1),
    /** The tick at which it comes round, or 0 while it is up. */
    wakesAt: field.predicted(),
    /** The tick from which it can use a tool again. */
    readyAt: field.predicted(),
    /** How many times it has been placed, by joining, by coming round or by a portal. */
    life: field.predicted(),
  },
  (firefighter) => ({ ...positionOf(firefighter), life: firefighter.life, owner: firefighter.id }),
);

export type Firefighter = EntityOf<typeof FIREFIGHTER>;

export function placeFirefighter(firefighter: Firefighter, cell: Vec2): void {
  setPosition(firefighter, centreOf(cell));
  setVelocity(firefighter, ZERO);
  firefighter.life++;
}

export const Threat = { None: 0, Near: 1, AtTheDoor: 2, Alight: 3 } as const;

/** Its `x` and `y` are the free cell where firefighters start and come round. */
export const VILLAGE = defineKind('village', {
  x: field.shown(),
  y: field.shown(),
  threat: field.shown(),
  /** The index of the cell that its animals run to. */
  refuge: field.private(),
});

export type Village = EntityOf<typeof VILLAGE>;

export const HouseState = { Standing: 0, Alight: 1, Lost: 2 } as const;

/** A rectangle of House tiles, which stands or falls as one. */
export const HOUSE = defineKind('house', {
  x: field.shown(),
  y: field.shown(),
  width: field.shown(),
  height: field.shown(),
  village: field.shown(),
  state: field.shown(),
});

export type House = EntityOf<typeof HOUSE>;

/** Both have the house as subject and its village as value. */
export const HOUSE_CAUGHT = defineEvent('houseCaught', 'shown');
export const HOUSE_LOST = defineEvent('houseLost', 'shown');

/** A splash has put out the last flame on a house, which is the subject. */
export const HOUSE_RESCUED = defineEvent('houseRescued', 'shown');

export function houseAt(world: World, cell: Vec2): House | undefined {
  return all(world, HOUSE).find((house) => contains(house, cell));
}

export const isAlight = (world: World, house: House): boolean =>
  cellsOf(house).some((cell) => isBurning(world, cell));

export const rectCentre = ({ x, y, width, height }: Rect): Vec2 => vec(x + width / 2, y + height / 2);

export function nearestVillage(world: World, to: Vec2): Village {
  return minBy(all(world, VILLAGE), (village) => distance(village, to)) as Village;
}

export function standingHouses(world: World, village?: Village): House[] {
  return all(world, HOUSE).filter(
    (house) => house.state !== HouseState.Lost && (!village || house.village === village.id),
  );
}

export const Species = { Sheep: 1, Hen: 2, Rabbit: 3, Fox: 4, Deer: 5 } as const;

export type Species = (typeof Species)[keyof typeof Species];

/** Clients see only this of creatures. Each one's cell holds its species, and the index in SIDES of its last step. */
export const HERD = defineLayer('herd', 'shown', { streamed: true });

export const herdCode = (species: number, side: number): number => species | (side << 3);
export const speciesOf = (code: number): number => code & 7;
export const sideOf = (code: number): number => code >> 3;

export const CREATURE = defineKind('creature', {
  cell: field.private(),
  species: field.private(),
  /** The village that a tame one keeps to. */
  home: field.private(),
});

export type Creature = EntityOf<typeof CREATURE>;

export function hasCreature(world: World, cell: Vec2): boolean {
  return isKnown(world, cell.x, cell.y) && world.layers.herd.cells[indexAt(world, cell)] !== 0;
}

export function addCreature(world: World, cell: Vec2, species: Species): void {
  spawn(world, CREATURE, { cell: indexAt(world, cell), species, home: nearestVillage(world, cell).id });
  setCell(layerOf(world, HERD), indexAt(world, cell), herdCode(species, 0));
  const season = only(world, SEASON);
  season.creatures++;
  season.creaturesAtStart++;
}
