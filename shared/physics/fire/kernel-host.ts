// Runs the kernel, and keeps in its memory the layers that it reads. A world moves in when its fire first wakes.
import { hashStep } from '../../engine/math/hash.ts';
import { type Layer, moveLayers, storageBytes } from '../../engine/world/layer.ts';
import { MAX_CHANGES } from './kernel/constants.ts';
import type { MaterialTable } from './materials.ts';
import type { FireState } from './state.ts';

/** What kernel/index.ts exports. */
interface Exports {
  selectLayers(...addresses: number[]): void;
  selectStep(width: number, height: number, worldKey: number, stepKey: number): void;
  stepSector(column: number, row: number, windX: number, windY: number): number;
  tablesAddress(): number;
  changesAddress(): number;
  firstFreeAddress(): number;
}

/** The types of `shared/` are those of plain JavaScript, which lack this. */
declare const WebAssembly: {
  Module: new (binary: Uint8Array) => object;
  Memory: new (pages: { initial: number; maximum: number }) => { readonly buffer: ArrayBuffer };
  Instance: new (module: object, imports: object) => { readonly exports: Exports };
};

export interface Kernel {
  readonly stepSector: Exports['stepSector'];
  /** What the latest `stepSector` reported. */
  readonly changes: Uint16Array;
}

/**
 * A memory and an instance of the kernel. Each memory reserves about 10 GB of addresses, so small worlds share one.
 * Nothing in it is reused. The garbage collector frees it with the last of its worlds.
 */
interface Arena extends Kernel {
  readonly exports: Exports;
  readonly buffer: ArrayBuffer;
  freeAddress: number;
  /** These are in the kernel's tables now. */
  materials?: MaterialTable;
}

const PAGE_BYTES = 1 << 16;
/** This holds about 40 worlds of Four Corners' size. */
const SHARED_ARENA_BYTES = 8 * PAGE_BYTES;
/** The kernel reads whole vectors, and so a little beyond the end of a layer. */
const OVERREAD_BYTES = 64;

const arenas = new WeakMap<ArrayBufferLike, Arena>();
let sharedArena: Arena | undefined;
let binary: Uint8Array | undefined;
let compiled: object | undefined;

export function installKernel(kernelBinary: Uint8Array): void {
  binary = kernelBinary;
}

function explained<T>(create: () => T, advice: string): T {
  try {
    return create();
  } catch (cause) {
    throw new Error(`Fire cannot be simulated. ${advice} (${cause})`, { cause });
  }
}

function compile(): object {
  const bytes = binary;
  if (!bytes) throw new Error('A mode with fire must import physics/fire/install-kernel.ts in its mode.ts.');
  return explained(
    () => new WebAssembly.Module(bytes),
    'It needs WebAssembly with SIMD, as in Chrome 115, Firefox 112 or Safari 16.4.',
  );
}

function createArena(bytes: number): Arena {
  compiled ??= compile();
  // The kernel's own data takes part of one more page.
  const pages = Math.ceil(bytes / PAGE_BYTES) + 1;
  const memory = explained(
    () => new WebAssembly.Memory({ initial: pages, maximum: pages }),
    'There is no memory for it. Under `ulimit -v`, start Node with NODE_OPTIONS=--disable-wasm-trap-handler.',
  );
  const { exports } = new WebAssembly.Instance(compiled, { env: { memory } });
  const { buffer } = memory;
  const changes = new Uint16Array(buffer, exports.changesAddress(), MAX_CHANGES);
  const arena = {
    exports,
    buffer,
    changes,
    stepSector: exports.stepSector,
    freeAddress: exports.firstFreeAddress(),
  };
  arenas.set(buffer, arena);
  return arena;
}

function arenaWithRoom(bytes: number): Arena {
  if (bytes > SHARED_ARENA_BYTES / 4) return createArena(bytes);
  if (!sharedArena || sharedArena.freeAddress + bytes > sharedArena.buffer.byteLength)
    sharedArena = createArena(SHARED_ARENA_BYTES);
  return sharedArena;
}

function moveIntoArena(layers: readonly Layer[]): Arena {
  const bytes = storageBytes(layers) + OVERREAD_BYTES;
  const arena = arenaWithRoom(bytes);
  moveLayers(layers, arena.buffer, arena.freeAddress);
  arena.freeAddress += bytes;
  return arena;
}

const addressOf = ({ cells }: Layer): number => cells.byteOffset;

/** Points the kernel at a world, until it is next opened. `stepKey` selects the tick's random numbers. */
export function openKernel(fire: FireState, stepKey: number): Kernel {
  const { world, materials, tiles, floor, heat, air, wetness, burntSteps } = fire;
  const layers = [tiles, floor, heat, air, wetness, burntSteps];
  const arena = arenas.get(heat.cells.buffer) ?? moveIntoArena([...new Set(layers)]);
  const { exports } = arena;
  if (arena.materials !== materials)
    new Uint8Array(arena.buffer).set(materials.packed, exports.tablesAddress());
  arena.materials = materials;
  exports.selectLayers(...layers.map(addressOf));
  exports.selectStep(world.width, world.height, hashStep(world.setup.seed, 0), stepKey);
  return arena;
}
