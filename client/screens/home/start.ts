// What the home page's buttons do. Each function returns the address of the room to go to.
import type { ModeInfo } from '../../../shared/engine/mode/mode.ts';
import { quickGame } from '../../../shared/engine/mode/options.ts';
import { loadView, type Shortcut } from '../../modes/index.ts';
import { fetchPublicRooms, type NewRoom, type PublicRoom } from '../../net/api.ts';
import { createRoom } from '../../net/tokens.ts';
import { hasSeenLesson } from '../../storage/lessons.ts';
import { settings } from '../../storage/settings.ts';

export async function playAtOnce(
  mode: ModeInfo,
  choice: Pick<NewRoom, 'map' | 'public'> = {},
): Promise<string> {
  // The room reports a view that will not load.
  const view = await loadView(mode.name).catch(() => undefined);
  const game = quickGame(mode, settings().difficulty);
  // Without bots, a mode for several players has to wait in the lobby for them.
  const startsAtOnce = mode.hasBots || mode.seats.min <= 1;
  return createRoom(
    { mode: mode.name, ...game, map: view?.resumeMap?.() ?? game.map, ...choice },
    startsAtOnce,
  );
}

/** The first time, a mode's lesson comes before its match. */
export async function learnOrPlay(mode: ModeInfo): Promise<string> {
  const view = await loadView(mode.name).catch(() => undefined);
  return view?.lesson && !hasSeenLesson(mode.name) ? `#lesson/${mode.name}` : playAtOnce(mode);
}

export const playShortcut = (mode: ModeInfo, { map, options }: Shortcut): Promise<string> =>
  createRoom({ mode: mode.name, map, options, bots: 0 }, true);

export const openLobby = (mode: ModeInfo): Promise<string> => createRoom({ mode: mode.name }, false);

/** Bots give way to people, so a room has a seat as long as it has fewer people than seats. */
export function fullestWithSeat(rooms: readonly PublicRoom[]): PublicRoom | undefined {
  return rooms
    .filter(({ people, seats }) => people > 0 && people < seats)
    .sort((a, b) => b.people - a.people)[0];
}

export async function quickMatch(mode: ModeInfo): Promise<string> {
  const room = fullestWithSeat(await fetchPublicRooms());
  return room ? `#${room.code}` : playAtOnce(mode, { public: true });
}
