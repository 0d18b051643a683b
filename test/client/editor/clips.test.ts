import { expect, test } from 'vitest';
import { wholeOf, withGround } from '../../../client/editor/model/areas.ts';
import { clipOfArea, clipOfThing, pasteClip } from '../../../client/editor/model/clips.ts';
import { EDITABLE_MODES, modeOf, newDraft } from '../../../client/editor/model/modes.ts';
import * as edits from '../../../client/editor/model/state.ts';
import { blankMap } from '../../../client/ui/drafts.ts';
import { contentHash } from '../../../shared/engine/maps/map.ts';
import { mapProblems } from '../../../shared/engine/maps/validate.ts';
import { vec, ZERO } from '../../../shared/engine/math/vec2.ts';
import { requireMode } from '../../../shared/engine/mode/mode.ts';
import { caveMap } from '../../../shared/modes/caves/build.ts';
import { blankTerrain } from '../../../shared/physics/terrain/paint.ts';

const starter = (name) => newDraft(requireMode(EDITABLE_MODES, name), '');
const whole = (map) => clipOfArea(map, wholeOf(map));

test.each(EDITABLE_MODES)(
  '$title: a whole map is pasted as it was, and fits the palette of every other mode',
  (mode) => {
    const map = newDraft(mode, '');
    const pasted = pasteClip({ ...blankMap(mode, map), settings: map.settings }, whole(map), ZERO);
    expect([contentHash(pasted.map), pasted.note]).toEqual([contentHash(map), undefined]);
    for (const other of EDITABLE_MODES)
      expect(
        mapProblems(pasteClip(newDraft(other, ''), whole(map), vec(3, 2)).map, other, 'editing'),
      ).toEqual([]);
  },
);

test('tiles are translated, and whatever is left out is named', () => {
  const { map, note } = pasteClip(starter('corners'), whole(caveMap('', ['@$! %'])), vec(5, 0));
  expect(map.rows[0].slice(4, 11)).toBe('#ov#.##');
  expect(note).toBe('Left out, because Four Corners has none: Door.');
  expect(pasteClip(starter('caves'), whole(starter('archery')), ZERO).note).toMatch(
    /Caves has none: Ground, .*Lantern\. What lies beyond the map’s edge/,
  );
  const course = starter('swing');
  const again = pasteClip(course, clipOfThing(course, course.things[0]), vec(5, 5));
  expect([again.map, again.note]).toEqual([
    course,
    'Left out, because the map has as many as it may: Start.',
  ]);
});

test('moving or deleting what was pasted uncovers what lay under it', () => {
  const state = edits.createEditorState(caveMap('', ['.$#..']));
  const rows = () => edits.currentMap(state).rows;
  edits.paste(state, whole(caveMap('', ['@@'])), vec(-9, 0));
  expect(rows()).toEqual(['@@#..']);
  for (let step = 0; step < 3; step++) edits.nudgeSelection(state, vec(1, 0));
  expect(rows()).toEqual(['.$#@@']);
  edits.deleteSelection(state);
  expect(rows()).toEqual(['.$#..']);
});

test('a picture gives a map its size, unless the map has tiles', () => {
  const picture = Uint8Array.of(1);
  const course = withGround(starter('swing'), { ...blankTerrain(60, 25), picture });
  expect([course.width, course.picture, course.things[0].x]).toEqual([60, picture, 7]);
  const arena = withGround(starter('corners'), { ...blankTerrain(47, 27), picture });
  expect([arena.rows, arena.picture]).toEqual([starter('corners').rows, undefined]);
  for (const map of [course, arena]) expect(mapProblems(map, modeOf(map), 'editing')).toEqual([]);
});
