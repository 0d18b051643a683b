import type { ForeignFormat, GameMap, MapProblem, Palette } from '../maps/map.ts';
import type { Random } from '../math/random.ts';
import type { Input } from '../world/input.ts';
import type { Rules } from '../world/rules.ts';
import type { Options, Setup, World } from '../world/world.ts';
import type { Drafting } from './drafting.ts';

export interface SeatRange {
  readonly min: number;
  readonly max: number;
}

export interface Choice {
  readonly value: string;
  readonly label: string;
  /** One line for the lobby. */
  readonly hint?: string;
  /** Narrows the mode's own range. */
  readonly seats?: SeatRange;
}

export interface OptionSpec {
  readonly key: string;
  readonly label: string;
  /** When it has any effect. The lobby hides it otherwise. */
  readonly requires?: Requirements;
  /** The default is the first that suits the map and the number of players. */
  readonly choices: readonly Choice[];
}

/** For some options, the only values with which a map can be played. */
export type Requirements = Readonly<Record<string, readonly string[]>>;

export interface BuiltInMap {
  readonly id: string;
  readonly name: string;
  readonly requires?: Requirements;
  /** Must be set where `isVast` would say so of the map, so that the server knows before it makes one. */
  readonly isVast?: boolean;
  make(seed: number): GameMap;
}

/** A short match for the party playlist. Without a map, it draws one that suits the options. */
export interface PartyMatch {
  readonly options?: Options;
  readonly map?: string;
}

export type Strength = 1 | 2 | 3;

/** Called once a tick, on the authority. It changes nothing, and bounds its thinking in steps. */
export type Bot = (world: World) => Input;

export interface Outcome {
  readonly winners: readonly number[];
  /** Such as "All corners cleared". Without it, the page names the winners. */
  readonly title?: string;
  readonly detail?: string;
  /** Where a map is a course or a puzzle: how long each finisher took. The server keeps their best. */
  readonly times?: readonly { readonly seat: number; readonly ticks: number }[];
}

export interface TraceResult {
  /** The board after each step. */
  readonly frames: readonly (readonly string[])[];
  /** Further results, which `--check` compares with the case's fields of the same names. */
  readonly facts: Readonly<Record<string, string | number>>;
}

/** Runs one case of a trace file through the laws that matches use. Throws BadInput for a malformed case. */
export type Tracer = (traceCase: unknown) => TraceResult;

/** All that the server knows of a mode. A client needs only its `rules`. */
export interface Mode {
  readonly rules: Rules;
  readonly title: string;
  readonly blurb: string;
  readonly seats: SeatRange;
  /** A bot makes up an odd number of players. */
  readonly hasEvenTeams?: boolean;
  /** How many bots join a one-click game. */
  readonly quickBots: number;
  /** Its aim names a cell of the map, and not an offset from the player. The load tester aims to suit. */
  readonly aimsAtCells?: boolean;
  readonly options: readonly OptionSpec[];
  /** The default is the first that suits the options. */
  readonly maps: readonly BuiltInMap[];
  /** The playlist takes turns among those that suit the number of players. At least one. */
  readonly party: readonly PartyMatch[];
  readonly palette: Palette;
  /** For the editor. */
  readonly drafting: Drafting;
  /** The files that become its maps. Of several modes that take one, the first gets it. */
  readonly formats?: readonly ForeignFormat[];
  /** What is wrong with a map, beyond its palette. */
  checkMap(map: GameMap): MapProblem[];
  /** For an uploaded map, what `BuiltInMap.requires` says of a built-in one. */
  requirementsOf?(map: GameMap): Requirements;
  /** The world at tick 0, with nobody in it yet. Start from `emptyWorld`. */
  build(setup: Setup, map: GameMap): World;
  /** Null while the match goes on. */
  outcome(world: World): Outcome | null;
  /** A stand-in holds the seat of a person who has lost their connection. */
  createBot(seat: number, strength: Strength, random: Random, isStandIn: boolean): Bot;
  /** By the `rules` field of a case. */
  readonly tracers?: Readonly<Record<string, Tracer>>;
}
