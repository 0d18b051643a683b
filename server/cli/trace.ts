import { Command } from 'commander';
import * as v from 'valibot';
import { linesOf } from '../../shared/engine/maps/source.ts';
import type { Mode, TraceResult, Tracer } from '../../shared/engine/mode/mode.ts';
import { validate } from '../../shared/engine/net/codec/validate.ts';
import { BadInput } from '../../shared/engine/world/bad-input.ts';
import { decodeText } from '../text/text.ts';
import { readInputFile } from './files.ts';

const MAX_TRACE_BYTES = 16 * 2 ** 20;

const CASE = v.looseObject({
  name: v.string(),
  rules: v.string(),
  frames: v.optional(v.record(v.pipe(v.string(), v.digits()), v.array(v.string()))),
});

type Case = v.InferOutput<typeof CASE>;

function runCase(tracers: Map<string, Tracer>, line: string, isChecked: boolean): [Case, TraceResult] {
  let json: unknown;
  try {
    json = JSON.parse(line);
  } catch {
    throw new BadInput('It is not JSON. A trace file has one JSON case on each line.');
  }
  const given = validate(CASE, json, 'The case');
  const tracer = tracers.get(given.rules);
  if (!tracer)
    throw new BadInput(`There are no rules "${given.rules}". Use: ${[...tracers.keys()].join(', ')}.`);
  const result = tracer(given);
  const expectsNothing =
    Object.keys(given.frames ?? {}).length === 0 && !Object.keys(result.facts).some((key) => key in given);
  if (isChecked && expectsNothing) throw new BadInput('The case has no expected values to check.');
  return [given, result];
}

function sideBySide(expected: readonly string[], actual: readonly string[]): string[] {
  const width = Math.max('expected'.length, ...[...expected, ...actual].map(({ length }) => length));
  const pad = (cell: string): string => cell.padEnd(width);
  const columns = (...cells: string[]): string => `  ${cells.map(pad).join(' | ').trimEnd()}`;
  const rows = Array.from({ length: Math.max(expected.length, actual.length) }, (_, y) => {
    const [left, right] = [expected[y] ?? '', actual[y] ?? ''];
    const marks = Array.from({ length: width }, (_cell, x) => (left[x] === right[x] ? ' ' : '^'));
    return columns(left, right, marks.join(''));
  });
  return [columns('expected', 'actual', 'differs'), ...rows];
}

function firstDifference(given: Case, { frames, facts }: TraceResult): string | undefined {
  // Whole-number keys come in ascending order.
  for (const [number, expected] of Object.entries(given.frames ?? {})) {
    const actual = frames[Number(number) - 1] ?? [];
    if (expected.join('\n') !== actual.join('\n'))
      return [`frame ${number} differs`, ...sideBySide(expected, actual)].join('\n');
  }
  const key = Object.keys(facts).find((fact) => fact in given && given[fact] !== facts[fact]);
  return key && `${key} is ${facts[key]}, and should be ${given[key]}`;
}

async function trace(modes: readonly Mode[], path: string, check = false): Promise<void> {
  const tracers = new Map(modes.flatMap((mode) => Object.entries(mode.tracers ?? {})));
  const lines = linesOf(decodeText(await readInputFile(path, MAX_TRACE_BYTES)));
  let cases = 0;
  let failed = 0;
  for (const { number, text } of lines) {
    if (text === '') continue;
    try {
      const [given, result] = runCase(tracers, text, check);
      const frames = Object.fromEntries(result.frames.map((rows, frame) => [frame + 1, rows]));
      const difference = check && firstDifference(given, result);
      if (difference) console.log(`${given.name}: ${difference}`);
      if (!check) console.log(JSON.stringify({ name: given.name, frames, ...result.facts }));
      failed += difference ? 1 : 0;
      cases++;
    } catch (error) {
      throw error instanceof BadInput ? new BadInput(`${path}, line ${number}: ${error.message}`) : error;
    }
  }
  if (cases === 0) throw new BadInput(`${path} holds no cases.`);
  if (check) console.log(`${cases - failed} of ${cases} cases match.`);
  if (failed > 0) process.exitCode = 1;
}

export function traceCommand(modes: readonly Mode[]): Command {
  return new Command('trace')
    .description('run each case of a trace file through the laws, and print every frame')
    .argument('<file>', 'one JSON case on each line, 16 MiB at most')
    .option('--check', "compare with the file's expected frames, and exit with 1 on a difference")
    .action((path, { check }) => trace(modes, path, check));
}
