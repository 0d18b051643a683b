import { TICKS_PER_SECOND } from '../../../shared/engine/world/units.ts';
import { MECHANICS, measureMatch, nthMatch } from './match-stats.ts';

const MATCHES = 100;
const DUELS = 40;
/** A crate that is shoved onto a gnome is there for a tick before the gnome is squeezed aside. */
const BURIED_TICKS = 2;

const sum = (values) => values.reduce((total, value) => total + value, 0);
const percent = (count, of) => Math.round((100 * count) / of);

/** Plays four-minute matches on every arena, with one to four a side. Returns whether every goal was met. */
export function cornersMatches() {
  const equal = Array.from({ length: MATCHES }, (_, index) => measureMatch(nthMatch(index)));
  const countOf = (holds) => equal.filter(holds).length;
  const upsets = Array.from({ length: DUELS }, (_, index) => {
    const strong = index < DUELS / 2 ? 1 : 2;
    return measureMatch({ ...nthMatch(index), strengths: strong === 1 ? [3, 1] : [1, 3] }).winner !== strong;
  }).filter(Boolean).length;
  const ticksPerCorner =
    sum(equal.map(({ ticks }) => ticks)) / sum(equal.map(({ counts }) => counts.cornered ?? 0));
  const longest = (key) => Math.max(...equal.map((stats) => stats[key]));
  const inSeconds = (ticks) => Number((ticks / TICKS_PER_SECOND).toFixed(1));

  const rows = [
    ['Matches that end', countOf(({ isOver }) => isOver), MATCHES, MATCHES],
    [
      'Sun’s share of those decided, %',
      percent(
        countOf(({ winner }) => winner === 1),
        countOf(({ winner }) => winner),
      ),
      40,
      60,
    ],
    ['Seconds between corners', inSeconds(ticksPerCorner), 0, 30],
    ['Longest that a ball was stuck, s', inSeconds(longest('ballStuckTicks')), 0, 5],
    ['Longest that a gnome was in a solid, ticks', longest('buriedTicks'), 0, BURIED_TICKS],
    ...Object.keys(MECHANICS).map((part) => [
      `Matches where ${part} acted`,
      countOf(({ counts }) => counts[part]),
      MATCHES / 2 + 1,
      MATCHES,
    ]),
    ['Strongest beats weakest, %', percent(DUELS - upsets, DUELS), 85, 100],
  ].map(([figure, value, least, most]) => ({
    figure,
    value,
    least,
    most,
    isMet: value >= least && value <= most,
  }));
  console.table(rows);
  return rows.every(({ isMet }) => isMet);
}
