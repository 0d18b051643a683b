import { BadInput } from '../world/bad-input.ts';
import type { Options } from '../world/world.ts';
import type {
  BuiltInMap,
  Mode,
  ModeInfo,
  OptionChoice,
  OptionSpec,
  Requirements,
  SeatRange,
  Strength,
} from './mode.ts';

const optionsOf = (mode: Mode): readonly OptionSpec[] => mode.options ?? [];

export function suits(requires: Requirements | undefined, options: Options): boolean {
  return Object.entries(requires ?? {}).every(
    ([key, values]) => !(key in options) || values.includes(options[key]),
  );
}

export function seatRange(mode: Mode, options: Options): SeatRange {
  const chosen = optionsOf(mode).map(({ key, choices }) =>
    choices.find(({ value }) => value === options[key]),
  );
  const ranges = [mode.seats, ...chosen.flatMap((choice) => choice?.seats ?? [])];
  return { min: Math.max(...ranges.map(({ min }) => min)), max: Math.min(...ranges.map(({ max }) => max)) };
}

function checkGiven(mode: Mode, given: Options): void {
  for (const [key, value] of Object.entries(given)) {
    const option = optionsOf(mode).find((candidate) => candidate.key === key);
    if (!option) {
      const keys = optionsOf(mode)
        .map((candidate) => candidate.key)
        .join(', ');
      throw new BadInput(`${mode.title} has no option "${key}". It has: ${keys || 'none'}.`);
    }
    const values = option.choices.map((choice) => choice.value);
    if (!values.includes(value))
      throw new BadInput(`The option ${key} cannot be "${value}". Use: ${values.join(', ')}.`);
  }
}

function defaultChoice(
  { key, choices }: OptionSpec,
  players: number | undefined,
  requires?: Requirements,
): OptionChoice {
  const playable = choices.filter(({ value }) => suits(requires, { [key]: value }));
  const fits = ({ seats }: OptionChoice): boolean =>
    players === undefined || !seats || (players >= seats.min && players <= seats.max);
  return playable.find(fits) ?? playable[0];
}

/** Checks the options that were given, and fills in the rest to suit the map and the number of players. */
export function completeOptions(
  mode: Mode,
  given: Options,
  players?: number,
  requires?: Requirements,
): Options {
  checkGiven(mode, given);
  for (const [key, values] of Object.entries(requires ?? {})) {
    if (!suits({ [key]: values }, given))
      throw new BadInput(`This map needs ${key} to be ${values.join(' or ')}.`);
  }
  return Object.fromEntries(
    optionsOf(mode).map((option) => [
      option.key,
      given[option.key] ??
        defaultChoice(option, players && Math.min(players, mode.seats.max), requires).value,
    ]),
  );
}

export function defaultMap(mode: Mode, options: Options): BuiltInMap {
  return mode.maps.find(({ requires }) => suits(requires, options)) ?? mode.maps[0];
}

export function builtInMap(mode: Mode, id: string): BuiltInMap | undefined {
  return mode.maps.find((map) => map.id === id);
}

/** What a one-click game asks the server for. */
export interface QuickGame {
  readonly bots?: number;
  readonly strength?: Strength;
  readonly map?: string;
  readonly options: Options;
}

export function quickGame(mode: ModeInfo, difficulty: Strength): QuickGame {
  const chosen = mode.options.flatMap(({ key, choices }) =>
    choices.filter((choice) => choice.difficulty === difficulty).map(({ value }) => [key, value]),
  );
  const bots = mode.hasBots && { bots: mode.quickBots, strength: mode.quickStrength ?? difficulty };
  const map = mode.maps.find((each) => each.difficulty === difficulty)?.id;
  return { ...bots, map, options: Object.fromEntries(chosen) };
}

/** The difficulty of a match with bots of these strengths, or undefined if it has none. Rivals count before options. */
export function difficultyOf(
  mode: ModeInfo,
  options: Options,
  strengths: readonly number[],
): number | undefined {
  if (!mode.quickStrength && strengths.length > 0) return Math.max(...strengths);
  return mode.options
    .map(({ key, choices }) => choices.find(({ value }) => value === options[key])?.difficulty)
    .find(Boolean);
}
