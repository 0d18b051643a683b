import { expect, test } from 'vitest';
import { matchLine, ownLine } from '../../../client/screens/records/lines.ts';
import { verdictLabel } from '../../../client/ui/result.tsx';
import { createParticipant, migrateResult, resultOf } from '../../../shared/engine/mode/result.ts';
import { all, SEAT } from '../../../shared/engine/world/entities.ts';
import { CORNERS } from '../../../shared/modes/corners/mode.ts';
import { TEAM } from '../../../shared/modes/corners/state.ts';
import { SWING } from '../../../shared/modes/swing/mode.ts';
import { worldOf } from '../../support/worlds.ts';

function wordsFor(name, result) {
  const entry = { result, ticks: 7290, row: result.ranking.find((row) => row.name === name) };
  return [verdictLabel(entry.row), ownLine(entry), matchLine(entry)].map((line) => line.replace(/\s/g, ' '));
}

const participantsOf = (world) =>
  all(world, SEAT).map(({ id, team }) =>
    createParticipant({ member: id, name: ['Ada', 'Bo'][id], bot: 0, seat: id, team }, 0),
  );

test('a row has the verdict, the figures, the teams’ scores and the length, also for a leaver', () => {
  const world = worldOf(CORNERS, { players: 2 });
  const [ada, bo] = participantsOf(world);
  all(world, SEAT)[0].score = 7;
  for (const team of all(world, TEAM)) team.hearts = team.id === 1 ? 7 : 1;
  bo.left = { tick: 0, score: 1 };
  const result = resultOf(CORNERS, world, { winners: [0] }, [ada, bo]);
  const ending = 'Team Sun wins! · Sun 7, Moon 1 · lasted 2:01';
  expect(wordsFor('Ada', result)).toEqual(['Won', 'Team Sun · 7 hearts · 0 corners', ending]);
  expect(wordsFor('Bo', result)).toEqual(['Left', 'Team Moon · 1 heart · 0 corners', ending]);
});

test('a finishing time stands in place of the length', () => {
  const world = worldOf(SWING, { players: 2 });
  const outcome = { winners: [0], times: [{ seat: 1, ticks: 975 }] };
  expect(wordsFor('Bo', resultOf(SWING, world, outcome, participantsOf(world)))).toEqual([
    'Lost',
    '2nd place · 0 points · 0:16.25',
    'Ada wins!',
  ]);
});

test('results of release 0.1.0 still show, and their draws are draws', () => {
  const rankingOf = (teams) =>
    ['Ada', 'Bo'].map((name, seat) => ({ name, seat, team: teams[seat], score: 0 }));
  expect(wordsFor('Bo', migrateResult({ winners: [0, 1], ranking: rankingOf([0, 0]) }))).toEqual([
    'Drew',
    '1st place · Score 0',
    'A draw · lasted 2:01',
  ]);
  const teamDraw = { winners: [], title: 'A draw', detail: '0 hearts to 0', ranking: rankingOf([1, 2]) };
  expect(wordsFor('Bo', migrateResult(teamDraw))).toEqual([
    'Drew',
    'Team Moon · Score 0',
    'A draw · 0 hearts to 0 · lasted 2:01',
  ]);
});
