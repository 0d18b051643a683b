import type { Vec2 } from '../../math/vec2.ts';
import { defineKind, type EntityOf, field, only, spawn } from '../../world/entities.ts';
import { defineLayer, setCell } from '../../world/layer.ts';
import { isKnown, layerOf, type World } from '../../world/world.ts';
import { indexOf } from './land.ts';
import { SEASON } from './season.ts';
import { nearestVillage } from './villages.ts';

export const Species = { Sheep: 1, Hen: 2, Rabbit: 3, Fox: 4, Deer: 5 } as const;

export type Species = (typeof Species)[keyof typeof Species];

export const isTame = (species: number): boolean => species <= Species.Hen;

/** What clients see of creatures: in each one's cell, its species and the index in SIDES of its last step. */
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
  return isKnown(world, cell.x, cell.y) && layerOf(world, HERD).cells[indexOf(world, cell)] !== 0;
}

export function addCreature(world: World, cell: Vec2, species: Species): void {
  spawn(world, CREATURE, { cell: indexOf(world, cell), species, home: nearestVillage(world, cell).id });
  setCell(layerOf(world, HERD), indexOf(world, cell), herdCode(species, 0));
  const season = only(world, SEASON);
  season.creatures++;
  season.creaturesAtStart++;
}
