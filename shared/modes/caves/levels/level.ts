import type { GameMap } from '../../../maps/map.ts';
import { caveMap } from '../build.ts';

export interface Level {
  readonly name: string;
  /** One line for the player, shown during play. */
  readonly hint: string;
  readonly rules?: 'classic' | 'columns';
  readonly rows: readonly string[];
  /** By the number of heroes. `scripts/solve-cave.ts` finds them, and `readSolution` reads them. */
  readonly solutions: Readonly<Record<number, string>>;
}

export function levelId({ name }: Level): string {
  return name.toLowerCase().replaceAll(' ', '-');
}

export function levelMap({ name, rows, rules = 'classic' }: Level): GameMap {
  return caveMap(name, rows, { rules });
}
