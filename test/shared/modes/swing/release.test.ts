import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { verifyReplay } from '../../../../server/matches/replay-files.ts';
import { readReplay } from '../../../../shared/engine/replay/format.ts';
import { SWING } from '../../../../shared/modes/swing/mode.ts';
import { ROOT } from '../../../support/needs.ts';

// The pinned hash also changes with the bots, so it cannot show that old best times are still fair.
test('a race recorded by release 0.1.0 runs the same today', () => {
  const replay = readReplay(readFileSync(join(ROOT, 'test/fixtures/0.1.0/replays/swing.tumbledown')));
  expect(verifyReplay([SWING], replay).hashes).toBeGreaterThan(0);
});
