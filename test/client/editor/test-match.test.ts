import { expect, test } from 'vitest';
import { EDITABLE_MODES, newDraft } from '../../../client/editor/model/modes.ts';
import { startTestMatch, testPlayersFor } from '../../../client/editor/model/test-match.ts';
import { contentHash } from '../../../shared/engine/maps/map.ts';
import { requireMode } from '../../../shared/engine/mode/mode.ts';
import { Button, NO_INPUT } from '../../../shared/engine/world/input.ts';
import { TICK_MS } from '../../../shared/engine/world/units.ts';
import { saveHash } from '../../../shared/engine/world/world.ts';

function startTest(mode, bots) {
  const map = newDraft(mode, '');
  const { options, members } = testPlayersFor(map, { bots, options: {} }, 'Tester');
  const testMatch = startTestMatch({ mode: map.mode, map: 'draft', seed: 3, options }, map, members);
  let nowMs = 0;
  testMatch.advance(nowMs);
  const look = () => {
    nowMs += TICK_MS * 1.0001;
    return testMatch.advance(nowMs).world;
  };
  return { map, testMatch, look };
}

test.each(EDITABLE_MODES)(
  '$title: each step back is the world as it was, and the map is left alone',
  (mode) => {
    const { map, testMatch, look } = startTest(mode, 1);
    testMatch.setInput({ ...NO_INPUT, buttons: Button.Right });
    const hashes = Array.from({ length: 125 }, () => saveHash(look()));
    for (let tick = 124; tick > 115; tick--) {
      testMatch.stepBack();
      expect([look().tick, saveHash(look())]).toEqual([tick, hashes[tick - 1]]);
    }
    testMatch.stepForward();
    expect([look().tick, look().tick]).toEqual([117, 117]);
    expect(contentHash(map)).toBe(contentHash(newDraft(mode, '')));
  },
);

test.each(EDITABLE_MODES)('$title: it can be played alone, and slowly', (mode) => {
  const { testMatch, look } = startTest(mode, 0);
  testMatch.speed = 0.25;
  for (let frame = 0; frame < 199; frame++) look();
  expect([look().tick, mode.outcome(look())]).toEqual([50, null]);
});

test('it steps back past its oldest keyframe, and stops at the start', () => {
  const { testMatch, look } = startTest(requireMode(EDITABLE_MODES, 'ricochet'), 0);
  const hashes = Array.from({ length: 1270 }, () => saveHash(look()));
  for (let step = 0; step < 1260; step++) testMatch.stepBack();
  expect(saveHash(look())).toBe(hashes[9]);
  for (let step = 0; step < 20; step++) testMatch.stepBack();
  expect(look().tick).toBe(0);
});
