// Where worlds are made, saved and loaded, away from the tick.

import { transfer } from 'comlink';
import { type GameMap, isVast } from '../../shared/engine/maps/map.ts';
import { type Mode, requireMode } from '../../shared/engine/mode/mode.ts';
import { migrateWorld } from '../../shared/engine/world/migrate.ts';
import { schemaOf } from '../../shared/engine/world/rules.ts';
import type { Setup, World } from '../../shared/engine/world/world.ts';
import { createThread, entryPoint } from '../threads/thread.ts';
import { buffersOf, type PreparedWorld, type WorldJobs } from './saves.ts';

export interface WorldWorkers {
  prepare(
    setup: Setup,
    upload: GameMap | undefined,
    seats: readonly number[],
    isVast: boolean,
  ): Promise<PreparedWorld>;
  resume(save: Uint8Array, segments: readonly Uint8Array[], isVast: boolean): Promise<PreparedWorld>;
  /** A later save of a vast world, made by re-running its commands, so that the running world is never copied. */
  advance(save: Uint8Array, segments: readonly Uint8Array[]): Promise<Uint8Array>;
  /** Saves the world as it is now. A vast one is moved and not copied, and cannot be used afterwards. */
  encode(world: World): Promise<Uint8Array>;
  close(): Promise<void>;
}

/** What comes from another thread has other hidden classes than our own objects, and would slow every law. */
function withLocalShapes(modes: readonly Mode[], { world, save }: PreparedWorld): PreparedWorld {
  return { world: migrateWorld(schemaOf(requireMode(modes, world.setup.mode).rules), world), save };
}

export function createWorldWorkers(modes: readonly Mode[]): WorldWorkers {
  // Vast worlds take seconds, and have a thread of their own so that no ordinary match waits behind them.
  const [quick, slow] = [0, 1].map(() => createThread<WorldJobs>(entryPoint('worlds')));
  return {
    prepare: (setup, upload, seats, vast) =>
      (vast ? slow : quick)
        .call((api) => api.prepare(setup, upload, seats))
        .then((ready) => withLocalShapes(modes, ready)),
    resume: (save, segments, vast) =>
      (vast ? slow : quick)
        .call((api) => api.resume(save, segments, vast))
        .then((ready) => withLocalShapes(modes, ready)),
    advance: (save, segments) => slow.call((api) => api.advance(save, segments)),
    encode: (world) =>
      isVast(world)
        ? slow.call((api) => api.encode(transfer(world, buffersOf(world))))
        : quick.call((api) => api.encode(world)),
    async close() {
      await Promise.all([quick.stop(), slow.stop()]);
    },
  };
}
