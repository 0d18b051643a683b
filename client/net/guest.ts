import { callApi } from './api.ts';
import { guestSecret } from './tokens.ts';

export const guestHeader = (): Record<string, string> => ({ 'x-guest': guestSecret() });

/** Calls a route as this browser's guest. A body is sent as JSON. */
export function callAsGuest<T>(route: string, method = 'GET', body?: object): Promise<T> {
  if (!body) return callApi(route, { method, headers: guestHeader() });
  const headers = { ...guestHeader(), 'content-type': 'application/json' };
  return callApi(route, { method, headers, body: JSON.stringify(body) });
}
