import { expect, test } from 'vitest';
import { hintedRoute } from '../../../../client/modes/caves/route.ts';
import { step } from '../../../../shared/engine/world/step.ts';
import { RULES } from '../../../../shared/modes/caves/rules.ts';
import { HeroStatus } from '../../../../shared/modes/caves/state.ts';
import { MAX_UNDOS, UNDO_BUTTON } from '../../../../shared/modes/caves/undo.ts';
import { Tile } from '../../../../shared/physics/grid/tiles.ts';
import { caveMatch } from '../../../support/caves.ts';

const UNDER_A_ROCK = ['..@..', '*.$..', '.....', '$...!'];

test('an undo goes back to the last turn, and a second to the one before', () => {
  const match = caveMatch(['.....', '*.$..', '.....', '$...!']);
  const start = match.rows();
  match.play('RRR');
  const atTheTurn = match.rows();
  match.play('DD');
  match.tap(UNDO_BUTTON);
  expect([match.rows(), match.place(), match.cave().frame]).toEqual([atTheTurn, [3, 1], 3]);
  match.tap(UNDO_BUTTON);
  expect([match.rows(), match.cave().heartsLeft, match.hero().hearts]).toEqual([start, 2, 0]);
});

test('a death is taken back even after the cave has begun again, and the win then sets no best time', () => {
  const match = caveMatch(UNDER_A_ROCK);
  match.play('RRD..');
  expect(match.hero().status).toBe(HeroStatus.Dead);
  match.run(200);
  expect(match.place()).toEqual([0, 1]);
  match.tap(UNDO_BUTTON);
  expect([match.place(), match.hero().status]).toEqual([[2, 1], HeroStatus.Playing]);
  match.play('LLDDRRRRR');
  match.run(100);
  expect(match.outcome()).toMatchObject({ winners: [0], times: [] });
});

test('an undo in mid-walk goes back to just before the step that let a rock fall', () => {
  const match = caveMatch(UNDER_A_ROCK);
  match.play('RRRR');
  match.tap(UNDO_BUTTON);
  expect(match.rows().slice(0, 2)).toEqual(['..@..', '  *..']);
});

test('the latest turns are kept, up to the limit', () => {
  const match = caveMatch(['*'.padEnd(12, '.'), ...Array(10).fill('.'.repeat(12)), '$!'.padEnd(12, '.')]);
  match.play('RD'.repeat(10));
  for (let count = 0; count < MAX_UNDOS + 3; count++) match.tap(UNDO_BUTTON);
  expect(match.place()).toEqual([2, 2]);
});

test('a race has no undo', () => {
  const match = caveMatch(UNDER_A_ROCK, { players: 2 });
  match.play('RR', 'RR');
  match.tap(UNDO_BUTTON, UNDO_BUTTON);
  expect(match.place()).toEqual([2, 1]);
});

test.for([
  ['Rock', ['@!', ' .', '*$']],
  ['Heart', ['$!', ' .', '*.']],
  ['Bomb', ['&!', ' .', '*$']],
  ['Blast', ['&.!', ' %$', ' *.', '%%%']],
])('a knockout names its cause: %s', ([cause, rows]) => {
  const { world } = caveMatch(rows);
  const knockout = () => world.events.find(({ name }) => name === 'knockout');
  while (!knockout() && world.tick < 100) step(RULES, world, []);
  expect(knockout().value).toBe(Tile[cause]);
});

test('the hint leads along the recorded solution to one more heart', () => {
  const match = caveMatch('mind-your-hat');
  const cellsOf = (places) => places.map(({ x, y }) => [x - 0.5, y - 12.5]);
  expect(cellsOf(hintedRoute(match.world, match.cave()).ahead)).toEqual([
    [0, 0],
    [1, 0],
    [2, 0],
    [2, 1],
    [2, 2],
    [3, 2],
  ]);
  match.play('RRDDR');
  const { walked, ahead } = hintedRoute(match.world, match.cave());
  expect([walked.length, cellsOf(ahead).at(0), cellsOf(ahead).at(-1)]).toEqual([6, [3, 2], [8, 2]]);
});
