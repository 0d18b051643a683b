import type { GameMap, Size } from '../maps/map.ts';
import type { ForeignFormat } from '../maps/source.ts';
import type { MapSpec } from '../maps/validate.ts';
import type { Random } from '../math/random.ts';
import { BadInput } from '../world/bad-input.ts';
import type { Input } from '../world/input.ts';
import type { Rules } from '../world/rules.ts';
import type { EventSpec } from '../world/schema.ts';
import type { Options, Setup, World } from '../world/world.ts';
import type { ControllerSpec } from './device.ts';
import type { EditorSpec } from './editor.ts';
import type { LeaderboardSpec } from './leaderboard.ts';

export interface SeatRange {
  readonly min: number;
  readonly max: number;
}

export interface OptionChoice {
  readonly value: string;
  readonly label: string;
  /** One line for the lobby. */
  readonly hint?: string;
  /** Narrows the mode's own range. */
  readonly seats?: SeatRange;
  /** A one-click game at this difficulty takes this choice. */
  readonly difficulty?: Strength;
}

export interface OptionSpec {
  readonly key: string;
  readonly label: string;
  /** The option has an effect only with these other options, and the lobby hides it otherwise. */
  readonly requires?: Requirements;
  /** The lobby folds the options of one group away under this name. */
  readonly group?: string;
  /** The default is the first that suits the map and the number of players. */
  readonly choices: readonly OptionChoice[];
}

/** Maps an option's key to the only values with which something can be used. */
export type Requirements = Readonly<Record<string, readonly string[]>>;

export interface BuiltInMap {
  readonly id: string;
  readonly name: string;
  readonly requires?: Requirements;
  /** A map larger than 512x512 tiles must give its size, which the server has to know before it makes the map. */
  readonly size?: Size;
  /** A one-click game at this difficulty is played on it. */
  readonly difficulty?: Strength;
  make(seed: number): GameMap;
}

/** A short match for the cup. With no map, the cup picks one at random. */
export interface CupMatch {
  readonly options?: Options;
  readonly map?: string;
}

/** A daily challenge is played on a built-in map. One player must be able to finish it, whatever the seed. */
type DailyMatch = Required<CupMatch>;

/** A built-in map has only its id. */
export interface ChosenMap {
  readonly id: string;
  readonly upload?: GameMap;
}

export type Strength = 1 | 2 | 3;

/**
 * It is called once a tick with a forecast of the world, whose rows are replaced at each correction, so it keeps ids
 * and not rows. It must not change the world, and must limit its search by steps and not by time.
 */
export type Bot = (world: World) => Input;

export interface Outcome {
  readonly winners: readonly number[];
  /** If set, the winners have tied with each other. With no winners, everyone has. */
  readonly isDraw?: boolean;
  /** Such as "All corners cleared". Without it, the page names the winners. */
  readonly title?: string;
  readonly detail?: string;
  /** Where a map is a course or a puzzle: how long each finisher took. The server keeps their best. */
  readonly times?: readonly { readonly seat: number; readonly ticks: number }[];
  /** The seats that finished but have no time, because they paused or slowed the game or took moves back. */
  readonly aided?: readonly number[];
}

export interface TraceResult {
  /** The board after each step. */
  readonly frames: readonly (readonly string[])[];
  /** Further results, which `--check` compares with the case's fields of the same names. */
  readonly facts: Readonly<Record<string, string | number>>;
}

/** Runs one case of a trace file through the laws that matches use. Throws BadInput for a malformed case. */
export type Tracer = (traceCase: unknown) => TraceResult;

interface BotSpec {
  /** A stand-in holds the seat of a person who has lost their connection. */
  create(seat: number, strength: Strength, random: Random, isStandIn: boolean): Bot;
  /** How many bots join a one-click game. */
  readonly quickCount: number;
  /** Their strength, where they are the player's crew. Without it, they are as strong as the difficulty. */
  readonly quickStrength?: Strength;
  /** If set, bots see the actual world and commit nothing ahead. A world that is costly to copy or step needs this. */
  readonly actsAtOnce?: boolean;
}

interface CustomMaps extends MapSpec {
  /** Says of a custom map what `BuiltInMap.requires` says of a built-in one. */
  requirementsOf?(map: GameMap): Requirements;
  /** If set, a bare PNG becomes a map of this mode. Of several modes that take one, the first gets it. */
  readonly takesPng?: boolean;
  readonly formats?: readonly ForeignFormat[];
}

/** All that the server knows of a mode. A page needs only the mode's `rules`. */
export interface Mode {
  readonly rules: Rules;
  readonly title: string;
  readonly blurb: string;
  readonly seats: SeatRange;
  /** The default is the first that suits the options. */
  readonly maps: readonly BuiltInMap[];
  /** Returns the world at tick 0, with nobody in it yet. Start from `emptyWorld`. */
  build(setup: Setup, map: GameMap): World;
  /** Returns null while the match goes on. */
  outcome(world: World): Outcome | null;

  readonly options?: readonly OptionSpec[];
  /** Without bots, a match waits for enough people, and an absent player's seat stands still. */
  readonly bots?: BotSpec;
  /** Without this, a controller shows a stick, Jump and three tools, and cannot aim. */
  readonly controller?: ControllerSpec;
  /** The cup takes turns among the matches that suit the number of players. It skips a mode that has none. */
  readonly cup?: readonly CupMatch[];
  /** Says how runs are compared on a map with these options, if they have a leaderboard. */
  leaderboard?(options: Options, map: ChosenMap): LeaderboardSpec | undefined;
  /** The daily challenge takes turns among these. Each needs a leaderboard. */
  readonly daily?: readonly DailyMatch[];
  /** Without this, only the built-in maps can be played. */
  readonly customMaps?: CustomMaps;
  /** The editor offers the modes that have both this and `customMaps`. */
  readonly editor?: EditorSpec;
  /** Says why the laws could not safely run an uploaded saved world. Without it, none can be uploaded. */
  worldProblem?(world: World): string | undefined;
  /** A mode has two teams if it has this, which returns their totals. Its `join` keeps a team that the seat has. */
  teamScores?(world: World): number[];
  /** What a score counts, in the singular. The default is "point". */
  scoreUnit?(world: World): string;
  /** Further figures for the result. Each counts an event for the seat that it concerns, in a unit such as "hit". */
  readonly eventCounts?: Readonly<Record<string, { readonly event: EventSpec; readonly unit: string }>>;
  /** For the `trace` command, by the `rules` field of a case. */
  readonly tracers?: Readonly<Record<string, Tracer>>;
  /** If set, the aim names a cell of the map instead of an offset from the player. The load tester aims to suit. */
  readonly aimsAtCells?: boolean;
}

export type EditableMode = Mode & Required<Pick<Mode, 'customMaps' | 'editor'>>;

export const isEditable = (mode: Mode): mode is EditableMode => !!mode.customMaps && !!mode.editor;

export function findMode<M extends Mode>(modes: readonly M[], name: string): M | undefined {
  return modes.find(({ rules }) => rules.name === name);
}

export function requireMode<M extends Mode>(modes: readonly M[], name: string): M {
  const mode = findMode(modes, name);
  if (mode) return mode;
  throw new BadInput(`There is no mode "${name}". Use: ${modes.map(({ rules }) => rules.name).join(', ')}.`);
}

/** What a menu needs to know of a mode, so that a page loads only the modes that it plays. */
export interface ModeInfo extends Pick<Mode, 'title' | 'blurb' | 'seats'> {
  readonly name: string;
  /** The version of its rules. */
  readonly rules: number;
  readonly hasBots: boolean;
  readonly hasTeams: boolean;
  readonly hasCup: boolean;
  readonly quickBots: number;
  readonly quickStrength?: Strength;
  readonly options: readonly OptionSpec[];
  readonly maps: readonly Pick<BuiltInMap, 'id' | 'name' | 'requires' | 'difficulty'>[];
}

export function describeMode({
  rules,
  title,
  blurb,
  seats,
  bots,
  teamScores,
  cup = [],
  options = [],
  maps,
}: Mode): ModeInfo {
  return {
    name: rules.name,
    rules: rules.version,
    title,
    blurb,
    seats,
    hasBots: bots !== undefined,
    hasTeams: teamScores !== undefined,
    hasCup: cup.length > 0,
    quickBots: bots?.quickCount ?? 0,
    quickStrength: bots?.quickStrength,
    options,
    maps: maps.map(({ id, name, requires, difficulty }) => ({ id, name, requires, difficulty })),
  };
}
