// A threshold is a limit on one figure of a load test's JSON, such as `ackMs.p99<200`.

import { BadInput } from '../../shared/engine/world/bad-input.ts';
import type { Rules } from '../../shared/engine/world/rules.ts';
import { emptyCounters } from './counters.ts';
import { type LoadStats, statsOf } from './stats.ts';
import type { Workload } from './workload.ts';

const MAX_THRESHOLDS = 100;
const SYNTAX = /^([^<>]+)([<>])\s*(-?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)\s*$/i;

export interface Threshold {
  readonly figure: string;
  readonly operator: '<' | '>';
  readonly limit: number;
}

export interface CheckedThreshold extends Threshold {
  /** It is null if the run did not measure the figure. */
  readonly value: number | null;
  readonly isMet: boolean;
}

/** Returns every number in an object, by its path. Lists, such as the timeline, are left out. */
function figuresIn(value: unknown, path: string[] = []): [string, number][] {
  if (typeof value === 'number') return [[path.join('.'), value]];
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return [];
  return Object.entries(value).flatMap(([key, inner]) => figuresIn(inner, [...path, key]));
}

/** The figures are read from a blank result, so that a new one needs no listing. KIND and LAW stand for names. */
function listFigures({ rooms, ...workload }: Omit<Workload, 'url'>, findsMax: boolean): string[] {
  const noLoad = { waiting: 0, generatorBusy: 0, generatorProcesses: 0, machineBusy: 0 };
  const sample = { ...noLoad, scrape: new Map(), counters: emptyCounters() };
  const stats: LoadStats = {
    ...statsOf([sample, sample], 0),
    tickLawsMs: { LAW: 0 },
    corrections: { KIND: { perSecond: 0, meanTiles: 0, maxTiles: 0 } },
    pictureErrorTiles: { KIND: { mean: 0, p95: 0 } },
  };
  return figuresIn({ rooms, ...stats, workload, findMax: findsMax && { clients: 0 } }).map(([path]) => path);
}

/** Throws BadInput, with the list of figures, for a threshold that this test could not check. */
export function parseThresholds(
  texts: readonly string[],
  rules: Rules,
  workload: Omit<Workload, 'url'>,
  findsMax: boolean,
): Threshold[] {
  if (texts.length > MAX_THRESHOLDS) throw new BadInput(`A test takes at most ${MAX_THRESHOLDS} thresholds.`);
  const listed = listFigures(workload, findsMax);
  const kinds = rules.kinds.filter(({ pose }) => pose).map(({ name }) => name);
  const laws = rules.laws.map(({ name }) => name);
  const labels = kinds.flatMap((kind) => [kind, `own ${kind}`]);
  const fill = (paths: string[], word: string, names: string[]): string[] =>
    paths.flatMap((path) => (path.includes(word) ? names.map((name) => path.replace(word, name)) : path));
  const figures = fill(fill(listed, 'KIND', labels), 'LAW', laws);
  const refuse = (cause: string): never => {
    const names = `KIND is one of these, with or without "own " before it: ${kinds.join(', ')}\nLAW is one of these: ${laws.join(', ')}`;
    throw new BadInput(`${cause} The figures are:\n  ${listed.join('\n  ')}\n${names}`);
  };
  return texts.map((text) => {
    const [, path, operator, limit] =
      SYNTAX.exec(text) ??
      refuse(`The threshold "${text}" is not a figure, < or >, and a number, as in 'ackMs.p99<200'.`);
    const figure = path.trim();
    if (!figures.includes(figure)) refuse(`The threshold "${text}" names no figure of this test.`);
    return { figure, operator: operator as Threshold['operator'], limit: Number(limit) };
  });
}

/** A figure that was not measured misses its threshold, so that a gate never passes for want of data. */
export function checkThresholds(thresholds: readonly Threshold[], result: LoadStats): CheckedThreshold[] {
  const values = new Map(figuresIn(result));
  function figureValue(figure: string): number | null {
    const [group, kind] = figure.split('.');
    if (group === 'ackMs' && result.ackMs.max === 0) return null;
    // A kind that was drawn and never corrected has no entry under corrections.
    const wasDrawn = group === 'corrections' && kind in result.pictureErrorTiles;
    return values.get(figure) ?? (wasDrawn ? 0 : null);
  }
  return thresholds.map((threshold) => {
    const { figure, operator, limit } = threshold;
    const value = figureValue(figure);
    return {
      ...threshold,
      value,
      isMet: value !== null && (operator === '<' ? value < limit : value > limit),
    };
  });
}
