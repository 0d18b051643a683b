import { expect, test } from 'vitest';
import { createDraft, freeName, idToStore, revise, takeOver } from '../../../client/editor/drafts/draft.ts';
import { EDITABLE_MODES, newDraft } from '../../../client/editor/model/modes.ts';

const first = createDraft(newDraft(EDITABLE_MODES[0], ''));
const opened = (draft, isStored = true) => revise(takeOver(draft, isStored), {});

test('a tab replaces the version that it opened, and then its own', () => {
  const mine = opened(first);
  expect(idToStore([], first)).toBe(first.id);
  expect(idToStore([first], mine)).toBe(first.id);
  expect(idToStore([mine], revise(mine, {}))).toBe(first.id);
});

test('what another tab has written is never replaced, however often the two conflict', () => {
  const [theirs, mine] = [opened(first), opened(first)];
  const fork = { ...mine, id: idToStore([theirs], mine) };
  expect(fork.id).not.toBe(first.id);
  expect(idToStore([theirs, fork], revise(mine, {}))).toBe(fork.id);
  expect([first.id, fork.id]).not.toContain(idToStore([theirs, opened(fork)], revise(fork, {})));
});

test('a backup that is no newer than the stored draft changes nothing', () => {
  const mine = opened(first);
  for (const stored of [mine, revise(mine, {}), opened(mine)])
    expect(idToStore([stored], mine)).toBeUndefined();
});

test('a draft that was opened while it was unwritten still replaces the stored one', () => {
  expect(idToStore([first], opened(opened(first), false))).toBe(first.id);
});

test('a taken name gets a number, within the limit', () => {
  const taken = ['Hill', 'Hill 2', '🌲🌲🌲🌲🌲🌲'].map((name) => ({ name }));
  const names = ['Dale', 'Hill', 'Hill 2', '🌲🌲🌲🌲🌲🌲'].map((name) => freeName(name, taken, 6));
  expect(names).toEqual(['Dale', 'Hill 3', 'Hill 3', '🌲🌲🌲🌲 2']);
});
