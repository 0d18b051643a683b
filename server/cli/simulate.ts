import { existsSync } from 'node:fs';
import { Command } from 'commander';
import { contentHash, type GameMap } from '../../shared/engine/maps/map.ts';
import { percentile } from '../../shared/engine/math/scalar.ts';
import { playBots } from '../../shared/engine/mode/match.ts';
import type { Bot, Mode, Strength } from '../../shared/engine/mode/mode.ts';
import { builtInMap, seatRange } from '../../shared/engine/mode/options.ts';
import { countEvents, resultOf, type Verdict } from '../../shared/engine/mode/result.ts';
import { BadInput } from '../../shared/engine/world/bad-input.ts';
import { MAX_SEATS } from '../../shared/engine/world/entities.ts';
import { seconds, TICKS_PER_SECOND } from '../../shared/engine/world/units.ts';
import { type Options, saveHash } from '../../shared/engine/world/world.ts';
import { buildWorld, checkPlayerCount, type MatchConfig, resolveConfig, setupOf } from '../matches/config.ts';
import { recordMatch } from '../matches/replay-files.ts';
import { botParticipants } from '../matches/result.ts';
import { loadBot } from './bot-module.ts';
import { writeOutputFile } from './files.ts';
import { modeFlag, optionFlag, wholeNumber } from './flags.ts';
import { readMapsAt } from './map.ts';

/** Bounds a match that has no end of its own, such as a sandbox. */
const DEFAULT_MAX_TICKS = seconds(3600);

interface SimulateFlags {
  readonly mode?: string;
  readonly map?: string;
  readonly option?: Options;
  readonly seed: number;
  readonly bots: number;
  readonly bot?: string[];
  readonly strength: Strength;
  readonly ticks: number;
  readonly record?: string;
  readonly json?: boolean;
}

interface Summary {
  readonly ticks: number;
  readonly finished: boolean;
  readonly hash: string;
  readonly scores: number[];
  /** It is empty for a match that was stopped before its end. */
  readonly outcomes: Verdict[];
  readonly teams: number[];
  readonly teamScores: number[];
  readonly tickMs: { readonly mean: number; readonly p99: number; readonly max: number };
}

/** A plain word that names no file is a mistyped built-in map, and is answered with the list of those. */
async function firstMapAt(modes: readonly Mode[], path: string): Promise<GameMap | undefined> {
  if (/^[\w-]+$/.test(path) && !existsSync(path)) return undefined;
  return (await readMapsAt(modes, path)).maps[0];
}

async function configFor(
  modes: readonly Mode[],
  { mode, map, option, bots }: SimulateFlags,
): Promise<MatchConfig> {
  const config = await resolveConfig(
    { modes, findMap: (path) => firstMapAt(modes, path) },
    { mode, map, options: option },
    bots,
  );
  if (builtInMap(config.mode, config.map.id)) return config;
  // The map's id is part of the world, whose hash must not depend on where the file lies.
  return { ...config, map: { ...config.map, id: contentHash(config.map.make(0)) } };
}

function checkSeats(config: MatchConfig, { bots, bot = [] }: SimulateFlags): void {
  const { mode, options } = config;
  const { min } = seatRange(mode, options);
  checkPlayerCount(config, bots);
  if (bots < min)
    throw new BadInput(`${mode.title} with these options needs at least ${min} players. Raise --bots.`);
  if (bot.length > bots)
    throw new BadInput(`--bot is given ${bot.length} times for ${bots} seats. Raise --bots.`);
  if (bot.length < bots && !mode.bots)
    throw new BadInput(`${mode.title} has no bots. Give a --bot for each seat.`);
}

async function simulate(modes: readonly Mode[], flags: SimulateFlags): Promise<Summary> {
  const config = await configFor(modes, flags);
  const { mode } = config;
  checkSeats(config, flags);
  const ownBots: Bot[] = [];
  for (const path of flags.bot ?? []) ownBots.push(await loadBot(path, mode, ownBots.length));

  const seats = Array.from({ length: flags.bots }, (_, seat) => seat);
  const world = await buildWorld(config, setupOf(config, flags.seed), seats);
  const playTick = playBots(mode, world, () => flags.strength, ownBots);
  const recording = flags.record === undefined ? undefined : recordMatch(config, world, flags.strength);
  const times: number[] = [];
  const participants = botParticipants(world, flags.strength);
  while (world.tick < flags.ticks && !mode.outcome(world)) {
    const startMs = performance.now();
    const commands = playTick();
    times.push(performance.now() - startMs);
    recording?.afterTick(commands);
    countEvents(mode, world, participants);
  }
  if (recording) await writeOutputFile(flags.record as string, recording.finish());
  const outcome = mode.outcome(world);
  const { ranking, teams } = resultOf(mode, world, outcome, participants);
  const rows = ranking.toSorted((a, b) => a.seat - b.seat);
  const countsOf = (key: string): [string, number[]] => [
    key,
    participants.map(({ counts }) => counts[key] ?? 0),
  ];
  return {
    ticks: world.tick,
    finished: outcome !== null,
    hash: saveHash(world),
    scores: rows.map(({ score }) => score),
    outcomes: outcome ? rows.map((row) => row.outcome) : [],
    teams: rows.map(({ team }) => team),
    teamScores: teams.map(({ score }) => score),
    ...Object.fromEntries(Object.keys(mode.eventCounts ?? {}).map(countsOf)),
    tickMs: {
      mean: times.reduce((sum, ms) => sum + ms, 0) / Math.max(1, times.length),
      p99: percentile(times, 0.99),
      max: percentile(times, 1),
    },
  };
}

function describe({ ticks, finished, hash, scores, tickMs: { mean, p99, max } }: Summary): string {
  return [
    `${finished ? 'Finished' : 'Stopped'} after ${ticks} ticks (${(ticks / TICKS_PER_SECOND).toFixed(1)} s of play).`,
    `Scores: ${scores.join(', ')}`,
    `Hash:   ${hash}`,
    `Tick:   mean ${mean.toFixed(3)} ms, p99 ${p99.toFixed(3)} ms, max ${max.toFixed(3)} ms, bots included`,
  ].join('\n');
}

export function simulateCommand(modes: readonly Mode[]): Command {
  return new Command('simulate')
    .description('play a match of bots at full speed, with no network')
    .addOption(modeFlag(modes).default(undefined))
    .option('--map <name-or-file>', "a built-in map, or a file's first (default: the mode's first)")
    .addOption(optionFlag())
    .option('--seed <number>', 'the same seed gives the same match', wholeNumber(0, 0xffffffff), 1)
    .option('--bots <count>', 'how many play', wholeNumber(1, MAX_SEATS), 2)
    .option('--strength <level>', 'how well the built-in bots play, from 1 to 3', wholeNumber(1, 3), 3)
    .option(
      '--bot <file>',
      'a module of yours that takes the next seat; may be repeated',
      (path, earlier: string[] = []) => [...earlier, path],
    )
    .option('--ticks <count>', 'stop after this many ticks', wholeNumber(0, 10_000_000), DEFAULT_MAX_TICKS)
    .option('--record <file>', 'write a replay')
    .option('--json', 'print the result as JSON')
    .action(async (flags: SimulateFlags) => {
      const summary = await simulate(modes, flags);
      console.log(flags.json ? JSON.stringify(summary) : describe(summary));
    });
}
