import { rounded } from '../../../server/loadtest/summary.ts';
import { median, NAMES } from './contenders.ts';

/** As Markdown, for the docs. */
export function printTable(head, rows) {
  console.log(
    `${[head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n')}\n`,
  );
}

/** `figures` maps a label to a function of one contender's result in one round. */
export function printMedians(rounds, figures) {
  const names = NAMES.filter((name) => name in rounds[0]);
  const rowOf = ([label, of]) => [
    label,
    ...names.map((name) => rounded(median(rounds, (round) => of(round[name])))),
  ];
  printTable(['Median', ...names], Object.entries(figures).map(rowOf));
}

/** Each goal's `of` is a function of one round. Returns whether all were met. */
export function printGoals(rounds, goals) {
  const isMet = ({ of, atMost = Infinity, atLeast = 0 }) =>
    median(rounds, of) <= atMost && median(rounds, of) >= atLeast;
  printTable(
    ['Figure', 'Median', 'Range', 'Goal', 'Met'],
    goals.map((goal) => [
      goal.label,
      rounded(median(rounds, goal.of)),
      [Math.min, Math.max].map((end) => rounded(end(...rounds.map(goal.of)))).join(' to '),
      goal.atMost ? `at most ${goal.atMost}` : `at least ${goal.atLeast}`,
      isMet(goal) ? 'yes' : 'no',
    ]),
  );
  return goals.every(isMet);
}
