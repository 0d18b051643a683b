// Chooses the address that a client connects to. With several nodes, any of them can name the room's owner,
// so a client that loses one node asks the next.
import type { ServerMessage } from './protocol.ts';

/** Stands for the address that the client was started with. */
const HOME = '';

export interface Route {
  /** The addresses to try, in order. Those that have failed come last. */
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

/** Returns the base address to connect to now. */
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

/** Call it when a socket has closed. Returns true to follow a redirect at once, but never for two in a row. */
export function leaveAddress(route: Route): boolean {
  if (route.owner === undefined)
    route.nodes = [...route.nodes.filter((node) => node !== route.current), route.current];
  return route.owner !== undefined && !route.wasRedirected;
}
