// A client of a release predicts only while the schema is the one that it knows, down to the order of its parts.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { findMode } from '../../shared/engine/mode/mode.ts';
import { unpack } from '../../shared/engine/net/codec/msgpack.ts';
import { readReplay } from '../../shared/engine/replay/format.ts';
import { schemaOf } from '../../shared/engine/world/rules.ts';
import { MODES } from '../../shared/modes/index.ts';
import { ROOT } from '../support/needs.ts';

const FIXTURES = join(ROOT, 'test/fixtures');
const replays = readdirSync(FIXTURES, { recursive: true }).filter((path) => path.includes('/replays/'));

test.each(replays)('the schema in %s changes only with the rules version', (path) => {
  const { state } = unpack(gunzipSync(readReplay(readFileSync(join(FIXTURES, path))).segments[0].save));
  const { rules } = findMode(MODES, state.setup.mode);
  if (rules.clientVersion <= state.rules)
    expect(JSON.stringify(schemaOf(rules), null, 1)).toBe(JSON.stringify(state.schema, null, 1));
  else expect(rules.version).toBeGreaterThan(state.rules);
});
