// Whether each mode is easy to begin and worth mastering. A mode's rows are in the file that has its name.
import { MODES } from '../../../shared/modes/index.ts';

export const DEFAULT_SEEDS = 40;
export const MODE_NAMES = MODES.map(({ rules }) => rules.name);

function describeGoal({ least, most }) {
  if (most === undefined) return `at least ${least}`;
  return least === undefined ? `at most ${most}` : `${least} to ${most}`;
}

/** Prints each row as soon as it is measured. Returns whether every goal was met. */
export async function balanceTable({ mode = undefined, seeds = DEFAULT_SEEDS, row: part = '' } = {}) {
  const rows = [];
  for (const name of mode ? [mode] : MODE_NAMES) {
    const { ROWS } = await import(`./${name}.ts`);
    rows.push(...ROWS.filter(({ figure }) => figure.includes(part)).map((row) => ({ ...row, name })));
  }
  if (rows.length === 0) throw new Error(`No row contains "${part}".`);

  console.log(`| Mode | Figure, over ${seeds} seeds | Result | Goal | Met |\n| - | - | - | - | - |`);
  const verdicts = rows.map((row) => {
    const value = row.measure(Array.from({ length: seeds }, (_, index) => index + 1));
    const isMet = value >= (row.least ?? -Infinity) && value <= (row.most ?? Infinity);
    const cells = [row.name, row.figure, Number(value.toFixed(1)), describeGoal(row), isMet ? 'yes' : 'NO'];
    console.log(`| ${cells.join(' | ')} |`);
    return isMet;
  });
  return verdicts.every(Boolean);
}
