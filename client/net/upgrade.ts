import * as v from 'valibot';
import { defineStored } from '../storage/stored.ts';

/** If a reload did not help, as behind a stale cache, another one at once would not either. */
const MIN_RELOAD_GAP_MS = 30_000;

const reloadedAt = defineStored({
  name: 'reloaded',
  version: 1,
  schema: v.number(),
  fallback: 0,
  area: 'sessionStorage',
});

/**
 * After the server is upgraded, an old page has other rules and its chunks are gone, so it reloads itself.
 * This does nothing while the server is down, since the browser's error page could not reconnect.
 */
export async function reloadForUpgrade(): Promise<void> {
  const isTooSoon = (): boolean => Date.now() - reloadedAt.get() < MIN_RELOAD_GAP_MS;
  if (isTooSoon()) return;
  const health = await fetch('healthz').catch(() => null);
  if (!health?.ok || isTooSoon()) return;
  reloadedAt.set(Date.now());
  location.reload();
}
