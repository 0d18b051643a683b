import { hashText } from '../math/hash.ts';
import type { Random } from '../math/random.ts';
import type { Rect } from '../math/vec2.ts';
import type { Kind } from './entities.ts';
import type { EventSpec, LayerSpec, Schema, Visibility } from './schema.ts';
import { SEAT, type Seat } from './seats.ts';
import type { Row, World } from './world.ts';

export interface Law {
  readonly name: string;
  /** A replica runs only predicted laws. They read no private state and write only predicted state. */
  readonly visibility: Visibility;
  /** Picks the law's own random stream, so that skipping one law changes no other. */
  readonly stream: number;
  readonly run: (world: World, random: Random) => void;
}

export function defineLaw(name: string, visibility: Visibility, run: Law['run']): Law {
  return { name, visibility, stream: hashText(name), run };
}

/** What `step` and the netcode need to know of a mode. */
export interface Rules {
  readonly name: string;
  /** Raise it when the same inputs would give another world. */
  readonly version: number;
  readonly layers: readonly LayerSpec[];
  /** Besides seats, which every world has. */
  readonly kinds: readonly Kind<Row>[];
  readonly events: readonly EventSpec[];
  /** In the order they run. */
  readonly laws: readonly Law[];
  join(world: World, seat: Seat): void;
  leave(world: World, seat: Seat): void;
  /** With streamed layers: the tiles that a seat (NOBODY for a spectator) must hold, most urgent first. */
  watch?(world: World, seat: number): Rect[];
}

export function schemaOf({ layers, kinds, events }: Rules): Schema {
  return { layers, tables: [SEAT, ...kinds].map(({ name, fields }) => ({ name, fields })), events };
}
