import { contains, distance, type Rect, type Vec2, vec } from '../../math/vec2.ts';
import { all, defineKind, type EntityOf, field, find } from '../../world/entities.ts';
import { defineEvent, emit } from '../../world/events.ts';
import { setTile, Tile } from '../../world/tiles.ts';
import type { World } from '../../world/world.ts';
import { Floor, minBy, setFloor } from './land.ts';

export const Threat = { None: 0, Near: 1, AtTheDoor: 2, Alight: 3 } as const;

/** Its `x` and `y` are the free cell where gnomes start and come round. */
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

export const rectCentre = ({ x, y, width, height }: Rect): Vec2 => vec(x + width / 2, y + height / 2);

export function cellsIn({ x, y, width, height }: Rect): Vec2[] {
  return Array.from({ length: width * height }, (_, i) => vec(x + (i % width), y + Math.floor(i / width)));
}

export function nearestVillage(world: World, to: Vec2): Village {
  return minBy(all(world, VILLAGE), (village) => distance(village, to)) as Village;
}

export function villageOf(world: World, id: number): Village {
  return find(world, VILLAGE, id) as Village;
}

export function standingHouses(world: World, village?: Village): House[] {
  return all(world, HOUSE).filter(
    (house) => house.state !== HouseState.Lost && (!village || house.village === village.id),
  );
}

export function collapseHouseAt(world: World, cell: Vec2): void {
  const house = all(world, HOUSE).find((candidate) => contains(candidate, cell));
  if (!house) return;
  house.state = HouseState.Lost;
  for (const part of cellsIn(house)) {
    setTile(world, part, Tile.Empty);
    setFloor(world, part, Floor.Ash);
  }
  emit(world, HOUSE_LOST, rectCentre(house), { subject: house.id, value: house.village });
}
