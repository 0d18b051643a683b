// Where a client dials. With one server that is always its own address. With several, any of them will name the
// room's owner, so a client that loses one asks the next.
import type { ServerMessage } from './protocol.ts';

/** Stands for the address that the client was started with. */
const HOME = '';

export interface Route {
  /** Those that have failed come last. */
  nodes: string[];
  /** The room's owner, from when it is named until it is dialled. */
  owner: string | undefined;
  current: string;
  wasRedirected: boolean;
}

export const createRoute = (): Route => ({
  nodes: [HOME],
  owner: undefined,
  current: HOME,
  wasRedirected: false,
});

/** The address to dial now, which `ws` is relative to. */
export function takeAddress(route: Route): string {
  route.wasRedirected = route.owner !== undefined;
  route.current = route.owner ?? route.nodes[0];
  route.owner = undefined;
  return route.current;
}

export function learnRoute(route: Route, message: ServerMessage): void {
  if (message.type === 'bye') route.owner = message.url;
  if (message.type !== 'nodes') return;
  const known = [HOME, route.current, ...message.urls];
  route.nodes = [...new Set([...route.nodes, ...message.urls])].filter((node) => known.includes(node));
}

/** Call when a socket has ended. True if the next is to be dialled at once, which is never so twice running. */
export function leaveAddress(route: Route): boolean {
  if (route.owner === undefined)
    route.nodes = [...route.nodes.filter((node) => node !== route.current), route.current];
  return route.owner !== undefined && !route.wasRedirected;
}
