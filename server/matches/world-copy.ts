// How a world gets from one thread to another.
import { deserialize, serialize } from 'node:v8';
import { transfer } from 'comlink';
import type { Cells } from '../../shared/engine/world/layer.ts';
import { createWorld, type World } from '../../shared/engine/world/world.ts';

/** A world as nothing but buffers, which a thread can hand on at no cost. */
export interface WorldCopy {
  readonly cells: Record<string, Cells>;
  readonly rest: Uint8Array;
}

export function copyWorld({ setup, schema, width, height, tick, tables, layers }: World): WorldCopy {
  return {
    cells: Object.fromEntries(schema.layers.map(({ name }) => [name, layers[name].cells.slice()])),
    rest: new Uint8Array(serialize({ setup, schema, width, height, tick, tables })),
  };
}

/** Has the copy's buffers moved with the message, so the sender can no longer read them. */
export function handOver<T extends { readonly copy: WorldCopy }>(message: T): T {
  const { cells, rest } = message.copy;
  return transfer(
    message,
    [rest, ...Object.values(cells)].map(({ buffer }) => buffer as ArrayBuffer),
  );
}

export function worldOfCopy({ cells, rest }: WorldCopy): World {
  const { tick, tables, ...shape } = deserialize(rest) as World;
  return { ...createWorld(shape, ({ name }) => cells[name]), tick, tables };
}
