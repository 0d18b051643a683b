import type { BuiltInMap } from '../../engine/mode/mode.ts';
import { RULES } from './rules.ts';

export function generatedMap(id: string, name: string, side: number): BuiltInMap {
  const map = { mode: RULES.name, name, author: 'Tumbledown', width: side, height: side };
  return {
    id,
    name,
    size: { width: side, height: side },
    make: () => ({ ...map, rows: [], things: [], settings: { generator: 'country' } }),
  };
}
