import type { BuiltInMap } from '../../engine/mode/mode.ts';
import { MIN_GENERATED_TILES } from './generator.ts';
import { MAX_SIDE_TILES } from './minimap.ts';
import { RULES } from './rules.ts';

function generatedMap(id: string, name: string, side: number): BuiltInMap {
  const size = { width: side, height: side };
  const map = { mode: RULES.name, name, author: 'Tumbledown', ...size, rows: [], things: [] };
  return { id, name, size, make: () => ({ ...map, settings: { generator: 'country' } }) };
}

export const MAPS: readonly BuiltInMap[] = [
  generatedMap('valley', 'Valley', MIN_GENERATED_TILES),
  generatedMap('continent', 'Continent', MAX_SIDE_TILES),
];
