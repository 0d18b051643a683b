import { afterAll, beforeAll } from 'vitest';
import { POSTGRES, startPostgres } from './postgres.ts';

/** One server for a file of tests. The object is filled in before the first. */
export function sharePostgres() {
  const shared = {};
  if (!POSTGRES.path) return shared;
  beforeAll(async () => void Object.assign(shared, await startPostgres()));
  afterAll(() => shared.close?.());
  return shared;
}
