/** @module-tag slow */
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFile, scratchFolder, tumbledown } from '../../support/cli.ts';
import { ROOT } from '../../support/needs.ts';

const SHORT = '--mode ricochet --option seconds=20';
const moduleOf = (source) => scratchFile(source, 'my bot.mjs');
const IDLE = 'export default () => {}';

const run = (flags, ...bots) =>
  tumbledown(['simulate', '--json', ...flags.split(' '), ...bots.flatMap((path) => ['--bot', path])]);

async function simulate(...args) {
  const { code, stdout, stderr } = await run(...args);
  expect([code, stderr]).toEqual([0, '']);
  return JSON.parse(stdout);
}

test('bots have strength 3 unless told', async () => {
  const [usual, strongest, weakest] = await Promise.all(
    ['', ' --strength 3', ' --strength 1'].map((flag) => simulate(`--ticks 300${flag}`)),
  );
  expect(strongest.hash).toBe(usual.hash);
  expect(weakest.hash).not.toBe(usual.hash);
  expect(usual).toMatchObject({ finished: false, outcomes: [], teams: [1, 2] });
});

test('the example bot takes the first seat, and beats a module that does nothing', async () => {
  const result = await simulate(
    '--mode ricochet --option seconds=240',
    join(ROOT, 'examples/bot.js'),
    moduleOf(IDLE),
  );
  expect(result).toMatchObject({ outcomes: ['won', 'lost'], teams: [0, 0], teamScores: [] });
});

test.each([
  [`${SHORT} --seed 4`, []],
  ['--mode archery --option length=quick', [0, 0]],
  ['--mode corners --option length=quick --seed 2', [0, 0]],
])('with %s, two players who never score draw', async (flags, teamScores) => {
  const idle = moduleOf(IDLE);
  expect(await simulate(flags, idle, idle)).toMatchObject({
    scores: [0, 0],
    outcomes: ['drew', 'drew'],
    teamScores,
  });
});

test('a co-operative match that fails is lost by all', async () => {
  const idle = moduleOf(IDLE);
  expect((await simulate('--mode ricochet --option style=together', idle, idle)).outcomes).toEqual([
    'lost',
    'lost',
  ]);
});

test('Archery counts hits, and its teams win together', async () => {
  const idle = moduleOf(IDLE);
  const { hits, scores, teams, teamScores, outcomes } = await simulate(
    '--mode archery --option length=quick --bots 4',
    idle,
  );
  const best = teamScores.indexOf(Math.max(...teamScores)) + 1;
  expect([teams, teamScores.length, hits[0]]).toEqual([[1, 2, 1, 2], 2, 0]);
  expect(outcomes).toEqual(teams.map((team) => (team === best ? 'won' : 'lost')));
  expect(Math.max(...hits)).toBeGreaterThan(0);
  for (const [seat, count] of hits.entries()) expect(scores[seat]).toBeGreaterThanOrEqual(count);
});

test('an input is held while a module returns nothing, and each seat has its own copy of the module', async () => {
  const once = moduleOf(
    'let calls = 0; export default () => (calls++ === 0 ? { buttons: 2, aimX: 2.6, aimY: -0.2 } : undefined)',
  );
  const always = moduleOf('export default () => ({ buttons: 2, aimX: 3, aimY: 0 })');
  const [held, repeated, idle] = await Promise.all(
    [once, always, moduleOf(IDLE)].map((path) => simulate('--ticks 60', path, path)),
  );
  expect(held.hash).toBe(repeated.hash);
  expect(held.hash).not.toBe(idle.hash);
});

test('a match with a module makes a replay that verifies', async () => {
  const file = join(scratchFolder(), 'match.tumbledown');
  await simulate(`${SHORT} --ticks 200 --record ${file}`, join(ROOT, 'examples/bot.js'));
  expect((await tumbledown(['replay', 'verify', file])).code).toBe(0);
});

test.each([
  ['is missing', undefined, 'there is no such file'],
  ['is not JavaScript', 'export default (', 'SyntaxError'],
  ['throws as it loads', 'throw new Error("Not today.\\nOr ever.")', 'Not today.'],
  ['exports no function', 'export const play = () => {}', 'no function as its default export'],
  [
    'throws',
    'export default ({ tick }) => { if (tick === 7) throw new Error("Ouch") }',
    'at tick 7: `play` threw Error: Ouch',
  ],
  ['returns a word', 'export default () => "left"', 'Expected Object but received "left"'],
  ['returns no buttons', 'export default () => ({ aimX: 1 })', '"buttons": it is missing'],
  ['returns an unknown button', 'export default () => ({ buttons: 1 << 20 })', '"buttons"'],
  ['aims at NaN', 'export default () => ({ buttons: 0, aimY: NaN })', '"aimY"'],
  ['aims too far', 'export default () => ({ buttons: 0, aimX: 1e9 })', '32767'],
  ['is async', 'export default async () => { throw new Error("Later") }', 'cannot be async'],
])('a module that %s is named with the cause, on one line', async (_title, source, cause) => {
  const path = source ? moduleOf(source) : join(scratchFolder(), 'none.mjs');
  const { code, stdout, stderr } = await run(SHORT, path);
  expect([code, stdout]).toEqual([2, '']);
  expect(stderr).toMatch(/^error: [^\n]+\n$/);
  expect(stderr).toContain(path);
  expect(stderr).toContain(cause);
});

test.each([
  ['--strength 4', /--strength.*1 to 3/],
  ['--bot a.js --bot b.js --bot c.js', /3 times for 2 seats. Raise --bots/],
])('%s is refused', async (flags, cause) => {
  expect(await run(flags)).toMatchObject({ code: 2, stderr: expect.stringMatching(cause) });
});
