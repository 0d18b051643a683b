// Plays a map as its mode's plan says, and gathers what happened. The seeds are fixed, so a map has one report.
import type { GameMap } from '../../../shared/engine/maps/map.ts';
import { contains, type Vec2, ZERO } from '../../../shared/engine/math/vec2.ts';
import { createMatchWorld, playBots } from '../../../shared/engine/mode/match.ts';
import { completeOptions } from '../../../shared/engine/mode/options.ts';
import type { BotMatches, Goal, Puzzle } from '../../../shared/engine/mode/playtest.ts';
import { eventsOf } from '../../../shared/engine/world/events.ts';
import { modeOf } from '../model/modes.ts';
import { describeMatches, describePuzzle, type Finding, type PlayedMatch } from './findings.ts';

const BOT_STRENGTH = 3;
const SAMPLE_TICKS = 4;
const PROGRESS_TICKS = 300;

export interface PlaytestReport {
  /** The warnings come first. */
  readonly findings: readonly Finding[];
  /** For each tile, row by row, how often play was seen there. */
  readonly heat: Uint32Array;
  /** The ways that solutions go. */
  readonly routes: readonly (readonly Vec2[])[];
}

/** It yields how far it has come, from 0 to 1. */
type Work<T> = Generator<number, T>;

/** Does each piece of work in turn, as an equal part of the whole. */
function* inTurn<T>(works: readonly Work<T>[]): Work<T[]> {
  const results: T[] = [];
  for (const [index, work] of works.entries()) {
    let next = work.next();
    for (; !next.done; next = work.next()) yield (index + next.value) / works.length;
    results.push(next.value);
  }
  return results;
}

function addHeat(heat: Uint32Array, { width, height }: GameMap, places: readonly Vec2[]): void {
  const area = { ...ZERO, width, height };
  for (const at of places) if (contains(area, at)) heat[Math.floor(at.y) * width + Math.floor(at.x)]++;
}

function* playMatch(map: GameMap, plan: BotMatches, seed: number, heat: Uint32Array): Work<PlayedMatch> {
  const [mode, { bots, ticks, score, goals }] = [modeOf(map), plan];
  const options = completeOptions(mode, plan.options ?? {}, bots, mode.customMaps.requirementsOf?.(map));
  const setup = { mode: map.mode, map: 'draft', seed, options };
  const world = createMatchWorld(mode, setup, map, [...Array(bots).keys()]);
  const playTick = playBots(mode, world, () => BOT_STRENGTH);
  let missed: readonly Goal[] = goals?.list(world) ?? [];
  let firstScoreTick: number | undefined;
  while (world.tick < ticks && !mode.outcome(world)) {
    if (world.tick % PROGRESS_TICKS === 0) yield world.tick / ticks;
    playTick();
    if (world.tick % SAMPLE_TICKS === 0) addHeat(heat, map, plan.places(world));
    if (eventsOf(world, score.event).length > 0) firstScoreTick ??= world.tick;
    if (goals)
      for (const event of eventsOf(world, goals.event))
        missed = missed.filter(({ id }) => id !== goals.idOf(event));
  }
  return { firstScoreTick, missed, outcome: mode.outcome(world), teamScores: mode.teamScores?.(world) ?? [] };
}

function* playMatches(map: GameMap, plan: BotMatches, heat: Uint32Array): Work<PlaytestReport> {
  const matches = Array.from({ length: plan.matches }, (_, index) => playMatch(map, plan, index + 1, heat));
  return { findings: describeMatches(plan, yield* inTurn(matches)), heat, routes: [] };
}

function* solvePuzzles(map: GameMap, puzzles: readonly Puzzle[], heat: Uint32Array): Work<PlaytestReport> {
  const solutions = yield* inTurn(puzzles.map((puzzle) => puzzle.solve()));
  const routes = solutions.flatMap((solution) => solution?.routes ?? []);
  addHeat(heat, map, routes.flat());
  return { findings: puzzles.map(({ name }, index) => describePuzzle(name, solutions[index])), heat, routes };
}

/** The map must have no problems. */
export function runPlaytest(map: GameMap, onProgress?: (fraction: number) => void): PlaytestReport {
  const mode = modeOf(map);
  const plan = mode.editor.playtest?.(map);
  if (!plan) throw new Error(`${mode.title} has no playtest.`);
  const heat = new Uint32Array(map.width * map.height);
  const work = 'puzzles' in plan ? solvePuzzles(map, plan.puzzles, heat) : playMatches(map, plan, heat);
  let next = work.next();
  for (; !next.done; next = work.next()) onProgress?.(next.value);
  const findings = [...next.value.findings].sort((a, b) => Number(b.isWarning) - Number(a.isWarning));
  return { ...next.value, findings };
}
