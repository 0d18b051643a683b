// Compares the settings and values in a map's file with those that its mode knows.
import type { GameMap, MapProblem, Thing } from './map.ts';
import { quote, type ReadMap, suggest } from './source.ts';

interface KnownValue {
  readonly key: string;
  readonly min: number;
  readonly max: number;
  readonly sense?: string;
}

/** The parts of a mode that list them. */
export interface SettingsOwner {
  readonly title: string;
  readonly customMaps?: { readonly otherSettings?: Readonly<Record<string, readonly string[]>> };
  readonly editor?: {
    readonly settings?: readonly {
      readonly key: string;
      readonly choices: readonly { readonly value: string }[];
    }[];
    readonly things?: Readonly<Record<string, { readonly values?: readonly KnownValue[] }>>;
  };
}

const isNumber = (text: string): boolean => text !== '' && Number.isFinite(Number(text));

/** The values of each setting, with the default first. */
function knownSettings({ editor, customMaps }: SettingsOwner): Map<string, readonly string[]> {
  const known = new Map(Object.entries(customMaps?.otherSettings ?? {}));
  for (const { key, choices } of editor?.settings ?? [])
    known.set(
      key,
      choices.map(({ value }) => value),
    );
  return known;
}

function* valueWarnings(
  { kind, x, y, values = {} }: Thing,
  { editor }: SettingsOwner,
): Generator<MapProblem> {
  const known = editor?.things?.[kind]?.values ?? [];
  const at = { x, y };
  for (const [key, value] of Object.entries(values)) {
    const spec = known.find((each) => each.key === key);
    if (!spec) {
      const hint = suggest(
        key,
        known.map((each) => each.key),
      );
      yield { message: `The ${kind} has no value ${quote(key)}, so it is ignored.${hint}`, at };
    } else if (spec.sense !== 'angle' && (value < spec.min || value > spec.max))
      yield {
        message: `The ${kind}'s ${key} is kept between ${spec.min} and ${spec.max}, and this is ${value}.`,
        at,
      };
  }
}

/** Returns the map with each known setting's value as the mode spells it, and a warning for whatever has no effect. */
export function readSettings(map: GameMap, mode: SettingsOwner): Required<Pick<ReadMap, 'map' | 'warnings'>> {
  const known = knownSettings(mode);
  const warnings: MapProblem[] = [];
  function valueFor(setting: string, typed: string): string {
    const choices = known.get(setting);
    if (!choices) {
      const hint = suggest(setting, [...known.keys()]);
      warnings.push({
        message: `${mode.title} has no setting ${quote(setting)}, so it is ignored.${hint}`,
        setting,
      });
      return typed;
    }
    // A mode may allow more numbers than its editor offers, so its own check judges those.
    if (isNumber(typed) && isNumber(choices[0])) return typed;
    const value = typed.toLowerCase();
    if (choices.includes(value)) return value;
    const hint = suggest(value, choices);
    warnings.push({
      message: `The setting ${setting} cannot be ${quote(typed)}, so it is ${choices[0]}.${hint}`,
      setting,
    });
    return choices[0];
  }
  const settings = Object.fromEntries(
    Object.entries(map.settings).map(([key, typed]) => [key, valueFor(key, typed)]),
  );
  for (const thing of map.things) warnings.push(...valueWarnings(thing, mode));
  return { map: { ...map, settings }, warnings };
}
