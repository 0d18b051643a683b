// The two ways in which cells are sent: unstreamed layers whole, and streamed ones by the chunk.
import { chunkSpans } from '../world/chunks.ts';
import type { Layer } from '../world/layer.ts';
import type { World } from '../world/world.ts';
import type { LayerSpans } from './codec/cells.ts';

export function unstreamedParts(layers: readonly Layer[]): LayerSpans[] {
  return layers.flatMap((layer, index) =>
    layer.spec.streamed ? [] : { index, layer, spans: [[0, layer.cells.length]] },
  );
}

export function chunkParts(world: World, layers: readonly Layer[], chunk: number): LayerSpans[] {
  return layers.flatMap((layer, index) =>
    layer.spec.streamed ? { index, layer, spans: chunkSpans(world, layer, chunk) } : [],
  );
}
