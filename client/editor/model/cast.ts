// Who plays a test, and by which options.
import type { GameMap } from '../../../shared/maps/map.ts';
import { clamp } from '../../../shared/math/scalar.ts';
import type { EditableMode, Requirements } from '../../../shared/modes/mode.ts';
import { completeOptions, seatRange, suits } from '../../../shared/modes/settings.ts';
import type { MemberInfo } from '../../../shared/net/messages.ts';
import type { Options } from '../../../shared/world/world.ts';

const BOT_STRENGTH = 2;

export interface TestRequest {
  readonly bots: number;
  readonly options: Options;
}

export interface TestPlayers {
  readonly options: Options;
  readonly requires?: Requirements;
  readonly members: readonly MemberInfo[];
}

/** The wish, as far as the map allows it. A lone tester needs no rival, even where a room would. */
export function testPlayersFor(
  mode: EditableMode,
  map: GameMap,
  request: TestRequest,
  name: string,
): TestPlayers {
  const requires = mode.customMaps.requirementsOf?.(map);
  const given = Object.entries(request.options).filter(([key, value]) => suits(requires, { [key]: value }));
  const options = completeOptions(mode, Object.fromEntries(given), 1 + request.bots, requires);
  const members = Array.from(
    { length: clamp(1 + request.bots, 1, seatRange(mode, options).max) },
    (_, seat) => ({
      id: seat,
      seat,
      name: seat === 0 ? name : `Bot ${seat}`,
      bot: seat === 0 ? 0 : BOT_STRENGTH,
      away: false,
    }),
  );
  return { options, requires, members };
}
