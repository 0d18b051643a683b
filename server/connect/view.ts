// What a program that plays sees of a world, and what it may answer. `connect` and `simulate --bot` share it.
import * as v from 'valibot';
import { integer, validate } from '../../shared/engine/net/codec/validate.ts';
import { BadInput } from '../../shared/engine/world/bad-input.ts';
import type { Kind } from '../../shared/engine/world/entities.ts';
import { ALL_BUTTONS, type Input, MAX_AIM } from '../../shared/engine/world/input.ts';
import { cellIndex } from '../../shared/engine/world/layer.ts';
import { viewOf } from '../../shared/engine/world/schema.ts';
import { isKnown, type Row, type World } from '../../shared/engine/world/world.ts';

/** Besides `id` and `pose`, it has a number for each field of its kind. */
export type ViewEntity = Record<string, number> & {
  id: number;
  /** In tiles, for a kind that has a place. `life` changes on a respawn or a teleport. */
  pose?: { x: number; y: number; life?: number };
};

export interface PlayerView {
  readonly mode: string;
  readonly tick: number;
  /** A spectator's is -1. */
  readonly seat: number;
  /** Both are in tiles. */
  readonly width: number;
  readonly height: number;
  /** Returns copies, in order of id. A kind that this mode lacks or keeps private has none. */
  entities(kind: string): ViewEntity[];
  /** Takes a place in tiles. Returns undefined off the map, and for whatever this player is not sent. */
  cell(layer: string, x: number, y: number): number | undefined;
  /** The server's last snapshot. The view itself is predicted from that. */
  readonly confirmed: PlayerView;
}

/** Returns the input from now on, or nothing to hold the last one. */
// biome-ignore lint/suspicious/noConfusingVoidType: a function that only watches has no return statement
export type Play = (view: PlayerView) => (Partial<Input> & Pick<Input, 'buttons'>) | undefined | void;

function entitiesOf(world: World, name: string, kind: Kind<Row> | undefined): ViewEntity[] {
  const fields = viewOf(world.schema).tables.find((table) => table.name === name)?.fields;
  if (!fields) return [];
  return world.tables[name].map((row) => {
    const copy = { id: row.id, ...Object.fromEntries(fields.map(({ name }) => [name, row[name]])) };
    const pose = kind?.pose?.(row, world);
    const life = pose?.life === undefined ? {} : { life: pose.life };
    return (pose ? { ...copy, pose: { x: pose.x, y: pose.y, ...life } } : copy) as ViewEntity;
  });
}

/** Where a cell holds several values, they are its rows from top to bottom, and `y` chooses among them. */
function cellOf(world: World, name: string, x: number, y: number): number | undefined {
  const spec = world.schema.layers.find((layer) => layer.name === name && layer.visibility !== 'private');
  if (!spec || !isKnown(world, x, y)) return undefined;
  const [layer, column, row] = [world.layers[name], x / spec.tilesPerCell, y / spec.tilesPerCell];
  const first = cellIndex(layer, Math.floor(column), Math.floor(row));
  return layer.cells[first + Math.floor((row % 1) * spec.valuesPerCell)];
}

export function createView(
  kinds: readonly Kind<Row>[],
  world: World,
  seat: number,
  confirmed = world,
): PlayerView {
  return {
    mode: world.setup.mode,
    tick: world.tick,
    seat,
    width: world.width,
    height: world.height,
    entities: (name) =>
      entitiesOf(
        world,
        name,
        kinds.find((kind) => kind.name === name),
      ),
    cell: (name, x, y) => cellOf(world, name, x, y),
    get confirmed() {
      return createView(kinds, confirmed, seat);
    },
  };
}

const AIM = v.optional(v.pipe(v.number(), v.transform(Math.round), integer(-MAX_AIM, MAX_AIM)), 0);
const INPUT = v.object({ buttons: integer(0, ALL_BUTTONS), aimX: AIM, aimY: AIM });

/** Checks what a `play` function returned. Throws BadInput for anything but an input or nothing. */
export function readAnswer(answer: unknown): Input | undefined {
  if (answer === undefined || answer === null) return undefined;
  if (answer instanceof Promise) {
    // Its rejection would otherwise end the process before the cause is reported.
    answer.catch(() => {});
    throw new BadInput('`play` returned a promise. It must return its input at once, so it cannot be async.');
  }
  const { buttons, aimX, aimY } = validate(INPUT, answer, 'The input that `play` returned');
  // A world holds no -0.
  return { buttons: buttons | 0, aimX: aimX | 0, aimY: aimY | 0 };
}
