import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../support/needs.ts';

const PINS = join(ROOT, 'test/conformance/pins');

/** While this is unchanged, the mode's rules give what they gave. */
export function fingerprintOf({ rules }) {
  const names = readdirSync(PINS)
    .filter((name) => name.startsWith(rules.name))
    .sort();
  return [rules.version, ...names.map((name) => readFileSync(join(PINS, name), 'utf8').trim())].join(', ');
}
