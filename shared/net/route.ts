// Where a client dials. With one server that is always its own address. With several, any of them will name the
// room's owner, so a client that loses one asks the next.
import type { Notice } from './messages.ts';

/** Stands for the address that the client was started with. */
const HOME = '';

export interface Route {
  /** Those that have failed come last. */
  doors: string[];
  /** The room's owner, from when it is named until it is dialled. */
  owner: string | undefined;
  current: string;
  wasSentHere: boolean;
}

export const createRoute = (): Route => ({
  doors: [HOME],
  owner: undefined,
  current: HOME,
  wasSentHere: false,
});

/** The address to dial now, which `ws` is relative to. */
export function takeAddress(route: Route): string {
  route.wasSentHere = route.owner !== undefined;
  route.current = route.owner ?? route.doors[0];
  route.owner = undefined;
  return route.current;
}

export function learnRoute(route: Route, notice: Notice): void {
  if (notice.type === 'bye') route.owner = notice.url;
  if (notice.type !== 'nodes') return;
  const known = [HOME, route.current, ...notice.urls];
  route.doors = [...new Set([...route.doors, ...notice.urls])].filter((door) => known.includes(door));
}

/** Call when a socket has ended. True if the next is to be dialled at once, which is never so twice running. */
export function leaveAddress(route: Route): boolean {
  if (route.owner === undefined)
    route.doors = [...route.doors.filter((door) => door !== route.current), route.current];
  return route.owner !== undefined && !route.wasSentHere;
}
