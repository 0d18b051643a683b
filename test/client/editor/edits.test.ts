import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { resize } from '../../../client/editor/model/areas.ts';
import { beginGesture } from '../../../client/editor/model/gestures.ts';
import { redo, undo } from '../../../client/editor/model/history.ts';
import { checkDraft, EDITABLE_MODES, itemsOf, newDraft } from '../../../client/editor/model/modes.ts';
import { isGround } from '../../../client/editor/model/paint.ts';
import {
  chooseItem,
  chooseTool,
  createEditorState,
  currentMap,
  currentMode,
  deleteSelection,
  moveInHistory,
  nudgeSelection,
  replaceMap,
} from '../../../client/editor/model/state.ts';
import { previewWorldOf } from '../../../client/ui/drafts.ts';
import { writeMap } from '../../../shared/engine/maps/format.ts';
import { solidPixels } from '../../../shared/engine/maps/map.ts';
import { mapProblems } from '../../../shared/engine/maps/validate.ts';
import { vec } from '../../../shared/engine/math/vec2.ts';
import { requireMode } from '../../../shared/engine/mode/mode.ts';
import { Tile } from '../../../shared/physics/grid/tiles.ts';

const stateFor = (mode, change = {}) =>
  createEditorState({ ...newDraft(requireMode(EDITABLE_MODES, mode), ''), ...change });

function use(state, tool, label, [first, ...rest], press = {}) {
  if (label)
    chooseItem(
      state,
      itemsOf(currentMode(state)).find((item) => item.label === label),
    );
  state.tool = tool;
  const gesture = beginGesture(state, { at: vec(...first), reach: 0.6, ...press });
  for (const point of rest) gesture.drag(vec(...point));
  gesture.end();
  return gesture;
}

const pick = (...values) => fc.constantFrom(...values);
/** As fractions of the map, and a little beyond it. */
const FRACTION = fc.integer({ min: -10, max: 110 }).map((percent) => percent / 100);
const SIDE = fc.integer({ min: 1, max: 24 });

const GESTURE = fc
  .record({
    tool: pick('brush', 'line', 'box', 'fill', 'eraser', 'select', 'select'),
    item: fc.nat(30),
    mirror: pick('off', 'sideways', 'upright', 'both'),
    path: fc.array(fc.tuple(FRACTION, FRACTION), { minLength: 1, maxLength: 3 }),
    press: fc.record({ erases: pick(false, false, true), copies: fc.boolean(), reach: pick(0.6, 5) }),
  })
  .map(({ tool, item, mirror, path, press }) => (state) => {
    const [items, { width, height }] = [itemsOf(currentMode(state)), currentMap(state)];
    Object.assign(state, { mirror, item: items[item % items.length] });
    use(
      state,
      tool,
      null,
      path.map(([x, y]) => [x * width, y * height]),
      press,
    );
  });

const ACTION = fc.oneof(
  { weight: 12, arbitrary: GESTURE },
  fc.tuple(SIDE, SIDE, pick(0, 0.5, 1)).map(
    ([width, height, fraction]) =>
      (state) =>
        replaceMap(state, resize(currentMap(state), { width, height }, vec(fraction, 1 - fraction))),
  ),
  pick(deleteSelection, (state) => nudgeSelection(state, vec(-1, 0))),
  pick(undo, redo).map((move) => (state) => moveInHistory(state, move)),
  pick((state) => replaceMap(state, smallDraft(currentMode(state)))),
);

const smallDraft = (mode) => resize(newDraft(mode, ''), { width: 22, height: 14 }, vec(0, 0.8));

test.each(EDITABLE_MODES)(
  '$title: any edits, fully undone, give back the starting map, and redone, the last',
  (mode) => {
    const start = smallDraft(mode);
    const startText = writeMap(start);
    const property = fc.property(fc.array(ACTION, { maxLength: 20, size: 'max' }), (actions) => {
      const state = createEditorState(start);
      for (const action of actions) action(state);
      const [last, steps] = [writeMap(currentMap(state)), state.history.past.length];
      // Whatever was drawn can be exported and opened again, judged and shown.
      expect(mapProblems(currentMap(state), currentMode(state), 'editing')).toEqual([]);
      checkDraft(currentMap(state));
      previewWorldOf(currentMode(state), currentMap(state));
      for (let step = 0; step < steps; step++) moveInHistory(state, undo);
      expect(writeMap(currentMap(state))).toBe(startText);
      for (let step = 0; step < steps; step++) moveInHistory(state, redo);
      expect(writeMap(currentMap(state))).toBe(last);
    });
    fc.assert(property, { numRuns: 25, seed: 9 });
  },
);

describe('tiles', () => {
  const cave = (...rows) => stateFor('caves', { width: rows[0].length, height: rows.length, rows });

  test('a fast stroke leaves no gaps, and is one step; one that changes nothing is none', () => {
    const state = cave('.....', '.....');
    use(state, 'brush', 'Rock', [
      [0.5, 0.5],
      [4.5, 0.5],
      [4.5, 9],
    ]);
    use(state, 'brush', 'Rock', [[1.5, 0.5]]);
    expect(currentMap(state).rows).toEqual(['@@@@@', '....@']);
    expect(state.history.past).toHaveLength(1);
  });

  test('a line and a rectangle keep only where the drag ended, and a fill stops at a diagonal', () => {
    const state = cave('.....', '.....', '.....');
    use(state, 'line', 'Brick', [
      [0, 0],
      [4, 0],
      [2, 2],
    ]);
    use(state, 'fill', 'Heart', [[4, 0]]);
    use(state, 'box', 'Metal', [
      [4, 2],
      [0, 0],
      [3, 1],
    ]);
    expect(currentMap(state).rows).toEqual(['#$$$$', '.#$%%', '..#%%']);
  });

  test('a mirror swaps what has a side', () => {
    const state = Object.assign(cave('.....', '.....'), { mirror: 'both' });
    use(state, 'brush', 'Tunnel to the left', [[1, 0]]);
    expect(currentMap(state).rows).toEqual(['.<.>.', '.<.>.']);
  });

  test('a selection is moved or copied over what was there', () => {
    const state = cave('@$...', '.....');
    use(state, 'select', null, [
      [0, 0],
      [1, 0],
    ]);
    use(state, 'select', null, [
      [0, 0],
      [1, 0],
    ]);
    use(
      state,
      'select',
      null,
      [
        [1, 0],
        [3, 1],
      ],
      { copies: true },
    );
    expect(currentMap(state).rows).toEqual([' @$..', '...@$']);
  });

  test('a cancelled gesture leaves no trace', () => {
    const state = cave('...');
    beginGesture(state, { at: vec(0, 0), reach: 1 }).cancel();
    expect(currentMap(state).rows).toEqual(['...']);
  });

  test('painting the one ball moves it', () => {
    const state = Object.assign(stateFor('ricochet'), { mirror: 'both' });
    use(state, 'brush', 'Ball', [
      [5, 5],
      [6, 5],
    ]);
    expect(currentMap(state).rows.join('').match(/@/g)).toHaveLength(1);
    expect(currentMap(state).rows[5][6]).toBe('@');
  });
});

describe('terrain and things', () => {
  test('a mirrored stroke is the same on all four sides, to the pixel', () => {
    const state = Object.assign(stateFor('corners'), { mirror: 'both' });
    use(state, 'brush', 'Ground', [
      [8.13, 4.77],
      [12.4, 7.21],
      [9.9, 9.3],
    ]);
    const map = currentMap(state);
    let unfair = 0;
    for (let y = 1 / 32; y < 12; y += 1 / 16) {
      for (let x = 6 + 1 / 32; x < 15; x += 1 / 16) {
        const images = [vec(47 - x, y), vec(x, 27 - y), vec(47 - x, 27 - y)];
        unfair += images.filter((at) => isGround(map, at) !== isGround(map, vec(x, y))).length;
      }
    }
    expect([unfair, isGround(map, vec(34.6, 19.8))]).toEqual([0, true]);
  });

  test('a fill stays in its hollow, and the eraser takes only the layer that it is pressed on', () => {
    const state = stateFor('corners');
    use(state, 'box', 'Ground', [
      [0, 2],
      [6, 6],
    ]);
    use(
      state,
      'box',
      'Ground',
      [
        [2, 3],
        [4, 4.5],
      ],
      { erases: true },
    );
    expect(solidPixels(currentMap(state).terrain)).toBe((24 - 3) * 256);
    use(state, 'fill', 'Ground', [[3, 4]]);
    expect(solidPixels(currentMap(state).terrain)).toBe(24 * 256);
    use(state, 'eraser', null, [
      [3, 4],
      [0.5, 4],
    ]);
    expect([isGround(currentMap(state), vec(0.5, 4)), currentMap(state).rows[4][0]]).toEqual([false, '#']);
  });

  test('mirrored starts are of the other team, and move and go together', () => {
    const state = Object.assign(stateFor('archery', { things: [] }), { mirror: 'sideways' });
    use(state, 'brush', 'Sun start', [[10, 20]]);
    use(state, 'select', null, [
      [54, 20],
      [50, 22],
    ]);
    expect(currentMap(state).things).toEqual([
      { kind: 'sun-start', x: 14, y: 22 },
      { kind: 'moon-start', x: 50, y: 22 },
    ]);
    deleteSelection(state);
    expect(currentMap(state).things).toEqual([]);
  });

  test('a mirrored ring faces the other way', () => {
    const state = Object.assign(stateFor('swing', { things: [] }), { mirror: 'sideways' });
    use(state, 'brush', 'Boost ring', [[10, 20]]);
    expect(Math.abs(currentMap(state).things[1].values.degrees)).toBe(180);
  });

  test('placing picks a near thing of its own kind, but not one of another', () => {
    const state = stateFor('archery', { things: [{ kind: 'log', x: 10, y: 10 }] });
    use(
      state,
      'brush',
      'Log',
      [
        [12, 10],
        [12, 11],
      ],
      { reach: 5 },
    );
    use(state, 'brush', 'Star', [[12, 10]], { reach: 5 });
    expect(currentMap(state).things).toEqual([
      { kind: 'log', x: 10, y: 11 },
      { kind: 'star', x: 12, y: 10 },
    ]);
  });

  test('one thing too many is refused, with the limit', () => {
    const state = stateFor('archery', { things: [] });
    const refusals = [1, 2, 3, 4, 5].map((x) => use(state, 'brush', 'Log', [[5 * x, 5]]).refusal);
    expect(refusals).toEqual([...Array(4), 'Log: a map has at most 4. Move or remove one.']);
    expect(currentMap(state).things).toHaveLength(4);
  });

  test('resizing carries the ground and the things with its anchor, and drops a picture that would slip', () => {
    const mode = requireMode(EDITABLE_MODES, 'archery');
    const map = { ...newDraft(mode, ''), picture: new Uint8Array(1) };
    const grown = resize(map, { width: 70, height: 40 }, vec(0.5, 1));
    expect(grown.things[0]).toEqual({ kind: 'sun-start', x: 14, y: 31 });
    expect([31.9, 32.1].map((y) => isGround(grown, vec(14, y)))).toEqual([false, true]);
    expect(grown.picture).toBeUndefined();
    expect(resize(map, { width: 70, height: 40 }, vec(0, 0)).picture).toBe(map.picture);
  });
});

describe('the review', () => {
  test.each(EDITABLE_MODES)(
    '$title: a new map has no problems, and its editor spec names only what its palette has',
    (mode) => {
      const { things = {}, opposites = [], singles = [], needs = [] } = mode.editor;
      expect(checkDraft(newDraft(mode, '')).problems).toEqual([]);
      expect(itemsOf(mode).map(({ name }) => name)).toEqual(
        expect.arrayContaining([...Object.keys(things), ...opposites.flat(), ...singles, ...needs]),
      );
    },
  );

  test('problems have their place', () => {
    const [valley, range] = [stateFor('wildfire'), stateFor('archery')];
    use(valley, 'brush', 'Portal (joined in pairs)', [[20, 20]]);
    expect(checkDraft(currentMap(valley)).problems).toEqual([
      { message: 'This portal has no partner.', at: vec(20, 20) },
    ]);
    chooseTool(range, 'select');
    use(range, 'select', null, [
      [11, 27],
      [11, 33],
    ]);
    expect(checkDraft(currentMap(range)).problems).toMatchObject([{ at: vec(11, 33) }]);
  });

  test('the forecast has where a rock rolls to, and whom one crushes', () => {
    const rows = [' @  @', ' #   ', '.    ', '!   *'];
    const { forecast } = checkDraft(currentMap(stateFor('caves', { width: 5, height: 4, rows })));
    expect(forecast.settled).toContainEqual({ cell: vec(0, 1), tile: Tile.Rock });
    expect(forecast.hazards).toContainEqual(vec(4, 3));
  });

  test('the forecast turns the ball at a wall', () => {
    const state = stateFor('ricochet');
    use(state, 'line', 'Wall', [
      [15, 4],
      [15, 12],
    ]);
    const [downRight] = checkDraft(currentMap(state)).forecast.paths;
    expect(downRight.slice(0, 5).map(({ x }) => x)).toEqual([12.5, 13.5, 14.5, 13.5, 12.5]);
  });
});
