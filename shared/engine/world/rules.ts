import { hashText } from '../math/hash.ts';
import type { Random } from '../math/random.ts';
import type { Rect } from '../math/vec2.ts';
import { type Kind, SEAT, type Seat } from './entities.ts';
import { CHUNK_TILES } from './layer.ts';
import type { DotSurvey } from './overview.ts';
import {
  type EventSpec,
  type LayerSpec,
  SCHEMA_NAME,
  type Schema,
  type TableSpec,
  type Visibility,
} from './schema.ts';
import type { Row, World } from './world.ts';

/** A declaration from `defineLayer`, `defineKind` or `defineEvent`. Every world has seats, so `SEAT` is never listed. */
export type Need = LayerSpec | Kind<Row> | EventSpec;

/** One stage of `step`. An entity-component engine would call it a system. */
export interface Law {
  readonly name: string;
  /** A replica runs only the predicted laws, which read no private state and write only predicted state. */
  readonly visibility: Visibility;
  /** The layers and kinds without which it cannot run, and the events that it emits. */
  readonly needs: readonly Need[];
  /** Selects the law's own random stream, so that skipping one law changes no other. */
  readonly stream: number;
  readonly run: (world: World, random: Random) => void;
}

export function defineLaw(
  name: string,
  visibility: Visibility,
  needs: readonly Need[],
  run: Law['run'],
): Law {
  return { name, visibility, needs, stream: hashText(name), run };
}

interface Parts {
  readonly layers: readonly LayerSpec[];
  readonly kinds: readonly Kind<Row>[];
  readonly events: readonly EventSpec[];
}

export type AreaOfInterest = Rect & { readonly isOverview?: boolean };

/** It has no tiles, and asks for the overview of the whole world. */
export const OVERVIEW_AREA: AreaOfInterest = { x: 0, y: 0, width: 0, height: 0, isOverview: true };

/** What `step` and the netcode need to know of a mode. */
export interface Rules extends Parts {
  readonly name: string;
  /** Raise it when the same inputs would give another world. */
  readonly version: number;
  /**
   * Keyframes carry this, and a client predicts only if it has the same. It is `version` unless the rules give an
   * earlier one, which they may for as long as the schema and the predicted laws are as they were in that one.
   */
  readonly clientVersion: number;
  /** They run in this order. */
  readonly laws: readonly Law[];
  /** Predicted events that announce a score or a knockout. A page plays them only once the server has confirmed them. */
  readonly awaited?: readonly EventSpec[];
  /** Set it where the aim mostly drifts. It then moves in steps, and diffs guess it better by its last value alone. */
  readonly hasSteppedAim?: boolean;
  join(world: World, seat: Seat): void;
  leave(world: World, seat: Seat): void;
  /** Completes a world loaded from a save of an earlier version, where matching its parts by name is not enough. */
  migrate?(stored: World, world: World): void;
  /** With streamed layers, returns the areas that a seat (NOBODY for a spectator) is sent, most urgent first. */
  areasOfInterest?(world: World, seat: number): AreaOfInterest[];
  /** With this, a seat's areas can include `OVERVIEW_AREA`. */
  readonly surveyDot?: DotSurvey;
}

interface RulesSpec extends Omit<Rules, keyof Parts | 'clientVersion'> {
  readonly clientVersion?: number;
  /** What `join`, `leave` and the mode's `build` need, beyond what the laws do. */
  readonly needs?: readonly Need[];
  /** Layers that these rules send by the chunk, though they are not declared so. */
  readonly streamed?: readonly LayerSpec[];
  /**
   * Parts are hashed and sent in the order in which they are first needed. A released mode fixes that order
   * here by name, so that rearranging its code changes no hash. Parts that are not named follow the others.
   */
  readonly order?: { readonly [Group in keyof Parts]?: readonly string[] };
}

const isLayer = (need: Need): need is LayerSpec => 'tilesPerCell' in need;
const isKind = (need: Need): need is Kind<Row> => 'fields' in need;
const isEvent = (need: Need): need is EventSpec => !isLayer(need) && !isKind(need);
const repeated = (names: readonly string[]): string[] => names.filter((name, at) => names.indexOf(name) < at);

function inOrder<Part extends Need>(parts: readonly Part[], order: readonly string[] = []): Part[] {
  const named = order.flatMap((name) => parts.filter((part) => part.name === name));
  return [...new Set([...named, ...parts])];
}

function* lawFaults({ laws }: RulesSpec): Generator<string> {
  for (const name of repeated(laws.map((law) => law.name)))
    yield `two laws are named "${name}", and would draw the same random numbers`;
  for (const { name, visibility, needs } of laws) {
    if (needs.some((need) => !need?.name))
      yield `the law "${name}" needs something that is not a layer, a kind or an event`;
    const hidden = needs.find((need) =>
      isKind(need)
        ? need.fields.every((field) => field.visibility === 'private')
        : need.visibility === 'private',
    );
    if (hidden && visibility === 'predicted')
      yield `the predicted law "${name}" needs "${hidden.name}", which is private and never reaches a client`;
  }
}

function* partFaults({ order = {}, areasOfInterest }: RulesSpec, parts: Parts): Generator<string> {
  for (const group of ['layers', 'kinds', 'events'] as const) {
    const names = [...parts[group], ...(group === 'kinds' ? [SEAT] : [])].map(({ name }) => name);
    for (const name of repeated(names)) yield `two different ${group} are named "${name}"`;
    for (const name of names) if (!SCHEMA_NAME.test(name)) yield `"${name}" is not a valid name for ${group}`;
    for (const name of order[group] ?? [])
      if (!names.includes(name)) yield `the order of ${group} names "${name}", which nothing needs`;
  }
  for (const { name, fields } of parts.kinds) {
    const bad = fields.find((field) => field.name === 'id' || !SCHEMA_NAME.test(field.name));
    if (bad) yield `the kind "${name}" cannot have a field named "${bad.name}"`;
  }
  for (const { name, tilesPerCell } of parts.layers.filter(({ streamed }) => streamed)) {
    if (CHUNK_TILES % tilesPerCell !== 0)
      yield `the cells of the streamed layer "${name}" do not divide a chunk`;
    if (!areasOfInterest)
      yield `the layer "${name}" is streamed, but no function says which areas a seat is sent`;
  }
}

/** Collects what the laws need. It throws if a declaration is wrong, so that the fault shows before any match. */
export function defineRules(spec: RulesSpec): Rules {
  const failOn = ([fault]: Iterable<string>): void => {
    if (fault) throw new Error(`In the rules "${spec.name}", ${fault}.`);
  };
  failOn(lawFaults(spec));
  const { needs: ownNeeds = [], streamed = [], order = {}, ...rest } = spec;
  const needs = [...ownNeeds, ...streamed, ...spec.laws.flatMap((law) => law.needs)].filter(
    (need) => need !== SEAT,
  );
  const parts: Parts = {
    layers: inOrder(needs.filter(isLayer), order.layers).map((layer) =>
      streamed.includes(layer) ? { ...layer, streamed: true } : layer,
    ),
    kinds: inOrder(needs.filter(isKind), order.kinds),
    events: inOrder(needs.filter(isEvent), order.events),
  };
  failOn(partFaults(spec, parts));
  return { clientVersion: spec.version, ...rest, ...parts };
}

const STEPPED_SEAT: TableSpec = { ...SEAT, fields: SEAT.fields.map((field) => ({ ...field, order: 0 })) };

export function schemaOf({ layers, kinds, events, hasSteppedAim }: Rules): Schema {
  return {
    layers,
    tables: [hasSteppedAim ? STEPPED_SEAT : SEAT, ...kinds].map(({ name, fields }) => ({ name, fields })),
    events,
  };
}
