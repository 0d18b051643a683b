/**
 * - `predicted`: sent to clients, which also step it.
 * - `shown`: sent, but only the authority changes it.
 * - `private`: never sent, and outside the journal.
 */
export type Visibility = 'predicted' | 'shown' | 'private';

/** What a mode, an option, a layer, a kind, a field or an event may be called. */
export const SCHEMA_NAME = /^[a-zA-Z][\w-]{0,39}$/;

export type CellType = 'u8' | 'i8' | 'u16' | 'i16' | 'i32';

export interface LayerSpec {
  readonly name: string;
  readonly visibility: Visibility;
  readonly type: CellType;
  /** The length of a cell's side. In a streamed layer it must divide a chunk's. */
  readonly tilesPerCell: number;
  /** It is more than 1 where a cell holds several rows, such as the 16 rows of pixels in a mask. */
  readonly valuesPerCell: number;
  /** A streamed layer is sent by the chunk to the clients that look at it, instead of whole to everyone. */
  readonly streamed: boolean;
}

/**
 * How the wire guesses a field's next value; only the guess's error is sent.
 * 0: it stays. 1: it changes steadily (a falling thing's speed, a countdown). 2: it accelerates (a position).
 */
export type Order = 0 | 1 | 2;

export interface FieldSpec {
  readonly name: string;
  readonly visibility: Visibility;
  readonly order: Order;
}

export interface TableSpec {
  readonly name: string;
  readonly fields: readonly FieldSpec[];
}

export interface EventSpec {
  readonly name: string;
  /** A `shown` event waits for the server's word; a `predicted` one plays at once. */
  readonly visibility: 'predicted' | 'shown';
}

/** Plain data that describes a world. Copy, hash, diff and save all follow it, and it travels with them. */
export interface Schema {
  readonly layers: readonly LayerSpec[];
  readonly tables: readonly TableSpec[];
  readonly events: readonly EventSpec[];
}

const isSent = (part: { visibility: Visibility }): boolean => part.visibility !== 'private';

/** The part of a schema that clients get. A table with only private fields is left out whole. */
export function viewOf(schema: Schema): Schema {
  return {
    layers: schema.layers.filter(isSent),
    tables: schema.tables
      .map(({ name, fields }) => ({ name, fields: fields.filter(isSent) }))
      .filter(({ fields }) => fields.length > 0),
    events: schema.events,
  };
}
