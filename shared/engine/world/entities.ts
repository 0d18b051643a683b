import type { Vec2 } from '../math/vec2.ts';
import type { FieldSpec, Order, TableSpec, Visibility } from './schema.ts';
import type { Row, World } from './world.ts';

type Declaration = Omit<FieldSpec, 'name'>;

const declare =
  (visibility: Visibility) =>
  (order: Order = 0): Declaration => ({ visibility, order });

/** The argument is the field's `Order`. Every field is a 32-bit integer. */
export const field = {
  predicted: declare('predicted'),
  shown: declare('shown'),
  private: declare('private'),
};

/** Where a thing is drawn, in tiles. */
export interface Pose extends Vec2 {
  readonly angle?: number;
  /** Change it on a respawn or a teleport, and the picture cuts instead of gliding. */
  readonly life?: number;
  /** The seat that steers it, so that corrections to your own things are counted apart. */
  readonly owner?: number;
}

export interface Kind<E> extends TableSpec {
  /** The replica blends poses between ticks and fades their corrections. */
  pose?(entity: E, world: World): Pose;
}

type Entity<F extends string> = { id: number } & Record<F, number>;
export type EntityOf<K> = K extends Kind<infer E> ? E : never;

/** The one declaration of a kind of entity. Its type is `EntityOf<typeof KIND>`. */
export function defineKind<F extends string>(
  name: string,
  fields: Record<F, Declaration>,
  pose?: (entity: Entity<F>, world: World) => Pose,
): Kind<Entity<F>> {
  return {
    name,
    fields: Object.entries<Declaration>(fields).map(([key, rest]) => ({ name: key, ...rest })),
    pose,
  };
}

const ROWS_PER_BATCH = 16;
const spareRows = new WeakMap<TableSpec['fields'], { readonly text: string; rows: Row[] }>();

/**
 * Every row is made here, so that all of a kind have one shape. V8 stores all the fields of a parsed object inside it,
 * where fields that are added one by one end up in a second allocation. Parsing a batch costs little more than one.
 */
export function blankRow({ fields }: TableSpec, id: number): Row {
  let spare = spareRows.get(fields);
  if (!spare) {
    const blank = { id: 0, ...Object.fromEntries(fields.map(({ name }) => [name, 0])) };
    spare = { text: JSON.stringify(Array(ROWS_PER_BATCH).fill(blank)), rows: [] };
    spareRows.set(fields, spare);
  }
  if (spare.rows.length === 0) spare.rows = JSON.parse(spare.text);
  const row = spare.rows.pop() as Row;
  row.id = id;
  return row;
}

/** Returns the world's own list, in order of id. Copy it before spawning or removing in a loop. */
export function all<E>(world: World, kind: Kind<E>): readonly E[] {
  return world.tables[kind.name] as E[];
}

/** Returns the place of the first row whose id is at least this one. */
function placeOf(rows: readonly Row[], id: number): number {
  let low = 0;
  let high = rows.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (rows[middle].id < id) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Finds by id in a list from `all`, which a law that looks up every seat fetches only once. */
export function findIn<E>(entities: readonly E[], id: number): E | undefined {
  const rows = entities as readonly Row[];
  // Most tables have no gaps, and then a row's id is its place.
  if (id >= 0 && id < rows.length && rows[id].id === id) return entities[id];
  const place = placeOf(rows, id);
  return place < rows.length && rows[place].id === id ? entities[place] : undefined;
}

export function find<E>(world: World, kind: Kind<E>, id: number): E | undefined {
  return findIn(all(world, kind), id);
}

/** The entity of a kind that has exactly one. */
export function only<E>(world: World, kind: Kind<E>): E {
  return all(world, kind)[0] ?? (world.blanks?.[kind.name] as E);
}

/**
 * Fields left out are 0, and the id is the highest plus one. Give an id (from 0) to what a player creates,
 * derived from the seat, so that it is the same in the prediction whatever rivals do meanwhile.
 * An entity that has this id already is replaced.
 */
export function spawn<E>(world: World, kind: Kind<E>, values: Partial<NoInfer<E>> = {}): E {
  const rows = world.tables[kind.name];
  const row = Object.assign(blankRow(kind, rows.length > 0 ? rows[rows.length - 1].id + 1 : 0), values);
  const place = placeOf(rows, row.id);
  if (place === rows.length) rows.push(row);
  else rows.splice(place, rows[place].id === row.id ? 1 : 0, row);
  return row as E;
}

export function remove(world: World, kind: TableSpec, id: number): void {
  const rows = world.tables[kind.name];
  const place = placeOf(rows, id);
  if (place < rows.length && rows[place].id === id) rows.splice(place, 1);
}

export const MAX_SEATS = 16;

/** A player's place in a match. Its id is the seat number, and it holds their input. */
export const SEAT = defineKind('seat', {
  buttons: field.predicted(),
  /** The buttons that went down in this tick. */
  pressed: field.predicted(),
  aimX: field.predicted(1),
  aimY: field.predicted(1),
  /** Teams count from 1, and 0 means none. The mode's `join` sets it, unless the player has chosen. */
  team: field.shown(),
  score: field.shown(),
});

export type Seat = EntityOf<typeof SEAT>;

export const NOBODY = -1;

/** As `find`, which serves every kind and so is slower. Seats are looked up many times in each tick. */
export function findSeat(world: World, id: number): Seat | undefined {
  const seats = world.tables.seat as Seat[];
  return id >= 0 && id < seats.length && seats[id].id === id ? seats[id] : findIn(seats, id);
}
