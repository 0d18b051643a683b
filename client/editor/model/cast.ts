// Who plays a test, and by which options.
import type { GameMap } from '../../../shared/maps/map.ts';
import { clamp } from '../../../shared/math/scalar.ts';
import type { EditableMode, Requirements } from '../../../shared/modes/mode.ts';
import { completeOptions, seatRange, suits } from '../../../shared/modes/settings.ts';
import type { MemberInfo } from '../../../shared/net/messages.ts';
import type { Options } from '../../../shared/world/world.ts';

const MIDDLING = 2;

export interface Wish {
  readonly bots: number;
  readonly options: Options;
}

export interface Cast {
  readonly options: Options;
  readonly requires?: Requirements;
  readonly members: readonly MemberInfo[];
}

/** The wish, as far as the map allows it. A lone tester needs no rival, even where a room would. */
export function castFor(mode: EditableMode, map: GameMap, wish: Wish, name: string): Cast {
  const requires = mode.customMaps.requirementsOf?.(map);
  const given = Object.entries(wish.options).filter(([key, value]) => suits(requires, { [key]: value }));
  const options = completeOptions(mode, Object.fromEntries(given), 1 + wish.bots, requires);
  const members = Array.from(
    { length: clamp(1 + wish.bots, 1, seatRange(mode, options).max) },
    (_, seat) => ({
      id: seat,
      seat,
      name: seat === 0 ? name : `Bot ${seat}`,
      bot: seat === 0 ? 0 : MIDDLING,
      away: false,
    }),
  );
  return { options, requires, members };
}
