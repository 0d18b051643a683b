import type { World } from '../../shared/world/world.ts';

/** Moving these between threads costs nothing, where copying a continent's would cost two frames. */
export function buffersOf(world: World): ArrayBuffer[] {
  return Object.values(world.layers).map(({ cells }) => cells.buffer as ArrayBuffer);
}
