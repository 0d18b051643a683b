import { describe, expect, test } from 'vitest';
import { emptyWorld } from '../../../../shared/engine/mode/match.ts';
import { RULES } from '../../../../shared/modes/caves/rules.ts';
import { MOVES, moveOfLetter, PLAY_LEGEND } from '../../../../shared/modes/caves/state.ts';
import { boardOf, cellsWith, moveAt, RULE_SETS, scanBoard } from '../../../../shared/physics/grid/board.ts';
import { playCaveFrame } from '../../../../shared/physics/grid/cave.ts';
import { FALLING_UPDATES } from '../../../../shared/physics/grid/falling.ts';
import { paintRows, readRows, Tile } from '../../../../shared/physics/grid/tiles.ts';

function boardFrom(rows) {
  const area = { x: 0, y: 0, width: rows[0].length, height: rows.length };
  const world = emptyWorld(RULES, { mode: 'caves', map: '', seed: 0, options: {} }, area);
  paintRows(world, PLAY_LEGEND, rows);
  return { board: boardOf(world, area), read: () => readRows(world, PLAY_LEGEND, area) };
}

/** A strip shows a board frame by frame, from left to right, with `_` for an empty cell. */
function expectStrip(ruleSet, strip, moves = '') {
  const lines = strip
    .trim()
    .split('\n')
    .map((line) => line.trim().split(/ +/));
  const [before, ...expected] = lines[0].map((_, frame) =>
    lines.map((line) => line[frame].replaceAll('_', ' ')),
  );
  const { board, read } = boardFrom(before);
  const caveFrame = {
    frame: 0,
    heartsLeft: cellsWith(board, Tile.Heart).length,
    sharesDoor: false,
    onAction() {},
  };
  caveFrame.directionOf = () => MOVES[moveOfLetter(moves[caveFrame.frame - 1] ?? '.')].direction;
  const played = expected.map(() => {
    caveFrame.frame++;
    playCaveFrame(board, ruleSet, caveFrame);
    return read();
  });
  expect(played).toEqual(expected);
}

const rulesOf = (ruleSet) => (name, strip, moves) => test(name, () => expectStrip(ruleSet, strip, moves));

describe('classic', () => {
  const rule = rulesOf(RULE_SETS.classic);

  rule(
    'rocks, hearts and bombs fall a cell a frame',
    `
    @$&  ___  ___
    ___  @$&  ___
    ___  ___  @$&
    ...  ...  ...`,
  );
  rule(
    'a stack comes apart as it falls',
    `
    @  @  _  _
    $  _  @  _
    _  $  _  @
    _  _  $  $`,
  );
  rule(
    'a rock rolls sideways first, and to the left if it can',
    `
    _@_  @__  ___
    _#_  _#_  @#_`,
  );
  rule(
    'it rolls right when the left is blocked',
    `
    _@_  __@  ___
    .=_  .=_  .=@`,
  );
  rule(
    'metal, grass, tunnels and doors are not round',
    `
    _@_@_@_$_  _@_@_@_$_
    _%_._>_!_  _%_._>_!_`,
  );
  rule(
    'landing takes a frame before the roll',
    `
    _@  __  __  __
    __  _@  _@  @_
    _#  _#  _#  _#`,
  );
  rule(
    'a roller gives way to a falling rock, and does not try the other side',
    `
    @__  ___
    ___  @__
    _@_  _@_
    _#_  _#_`,
  );
  rule(
    'of two rollers, the one on the left gets the gap',
    `
    @_$  _@$  __$
    #_#  #_#  #@#`,
  );

  rule(
    'a resting rock is harmless',
    `
    @  @
    *  *`,
  );
  rule(
    'a falling heart crushes the hero',
    `
    $  _  _
    _  $  $
    *  *  x`,
  );
  rule(
    'a hero who steps down from under a rock is caught once he stops',
    `
    @  @  _  _
    *  _  @  @
    .  *  *  x`,
    'D',
  );
  rule(
    'the hero digs grass, takes hearts and stops at walls',
    `
    *.$#  _*$#  __*#  __*#`,
    'RRR',
  );
  rule(
    'a falling heart cannot be taken',
    `
    _$  __
    *_  *$
    ._  ._`,
    'R',
  );
  rule(
    'pushes happen on even frames',
    `
    *@__  *@__  _*@_  _*@_  __*@`,
    'RRRR',
  );
  rule(
    'bombs and balloons are pushed too',
    `
    _&*0_  _&*0_  &*_0_  &_*0_  &__*0`,
    'LLRR',
  );
  rule(
    'two in a row cannot be pushed',
    `
    *@@_  *@@_  *@@_`,
    'RR',
  );
  rule(
    'nothing is pushed upward',
    `
    _  _  _
    @  @  @
    *  *  *`,
    'UU',
  );
  rule(
    'nothing is pushed from under a falling heart',
    `
    %$%  %_%  %_%
    %_%  %$%  %_%
    %_%  %_%  %$%
    *@_  *@_  *@_`,
    'RR',
  );
  rule(
    'the door stays shut while a heart is left',
    `
    $*!  $*!  $*!  $*!  $*!  $*!  $*!`,
    'RRRRRR',
  );
  rule(
    'the door takes four frames to open',
    `
    *!  *!  *!  *!  *!  _*`,
    'RRRRR',
  );

  rule(
    'grass catches a bomb',
    `
    &  _  _  _
    _  &  &  &
    .  .  .  .`,
  );
  rule(
    'anything harder sets it off, and the blast is a cross',
    `
    .&.  ._.  ._.  .x.
    ._#  .&#  .&#  xxx
    .#.  .#.  .#.  .x.`,
  );
  rule(
    'metal and tunnels withstand a blast',
    `
    %&%  %_%  %_%  %x%
    >_%  >&%  >&%  >x%`,
  );
  rule(
    'a landing rock triggers a bomb, which passes it on',
    `
    @%%  _%%  _%%  _%%  _%%  _%%
    _%%  @%%  @%%  x%%  x%%  x%%
    &&*  &&*  &&*  x&*  x&*  xxx`,
  );
  rule(
    'a blast is solid for seven frames',
    `
    *x  *x  *x  *x  *x  *x  *x  *_  _*`,
    'RRRRRRRR',
  );

  rule(
    'a balloon rises a cell a frame',
    `
    _  _  0
    _  0  _
    0  _  _`,
  );
  rule(
    'it lifts a rock every second frame',
    `
    _  _  _  @
    _  @  @  0
    @  0  0  _
    0  _  _  _`,
  );
  rule(
    'it lifts the hero',
    `
    _  *
    *  0
    0  _`,
  );
  rule(
    'two loads sink it',
    `
    @  @  _
    $  _  @
    0  $  $
    _  0  0`,
  );

  rule(
    'a tunnel carries the hero through',
    `
    *>>.  _>>.  _>>.  _>>.  _>>*`,
    'R',
  );
  rule(
    'it refuses the wrong way, and a blocked exit',
    `
    _>*>@  _>*>@  _>*>@`,
    'LR',
  );
  rule(
    'a hero whose exit is blocked meanwhile is lost',
    `
    %%@  %%_  %%_  %%_
    %%_  %%@  %%_  %%_
    *>_  _>_  _>@  _>@`,
    'R',
  );
});

describe('columns', () => {
  const rule = rulesOf(RULE_SETS.columns);

  rule(
    'a stack falls together',
    `
    @  _  _
    $  @  _
    _  $  @
    _  _  $`,
  );
  rule(
    'a roll waits a frame',
    `
    _@  _@  @_  __
    _#  _#  _#  @#`,
  );
  rule(
    'a rock that rolls right drops in the same frame',
    `
    @_  @_  __
    #_  #_  #@`,
  );
  rule(
    'landing starts the wait',
    `
    _@  __  __  __
    __  _@  _@  @_
    _#  _#  _#  _#`,
  );
});

test('a thing remembers its move for one frame, even a double one', () => {
  const { board } = boardFrom(['@ ', '# ']);
  const moves = [1, 2, 3].map(() => {
    scanBoard(board, RULE_SETS.columns, FALLING_UPDATES, { onLand() {}, onExplode() {} });
    return moveAt(board, { x: 1, y: 1 });
  });
  expect(moves).toEqual([
    { x: 0, y: 0 },
    { x: 1, y: 1 },
    { x: 0, y: 0 },
  ]);
});

test('a caller can say what supports a rock, and learns of landings and explosions', () => {
  const { board, read } = boardFrom(['@ &', '   ', '   ']);
  const treatAs = (cell, tile) => (cell.y === 2 ? Tile.Metal : tile);
  const heard = [];
  const listener = {
    onLand: (_scan, { x, y }) => heard.push(`landed ${x},${y}`),
    onExplode: (_scan, { x, y }) => heard.push(`exploded ${x},${y}`),
  };
  for (let frame = 0; frame < 3; frame++)
    scanBoard({ ...board, treatAs }, RULE_SETS.classic, FALLING_UPDATES, listener);
  expect(heard).toEqual(['landed 0,1', 'landed 2,1', 'exploded 2,1']);
  expect(read()).toEqual(['  x', '@xx', '   ']);
});
