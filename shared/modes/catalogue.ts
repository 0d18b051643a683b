import type { BuiltInMap, Mode, OptionSpec } from './mode.ts';

/** What a menu needs to know of a mode, so that a page loads only the modes that it plays. */
export interface ModeInfo extends Pick<Mode, 'title' | 'blurb' | 'seats'> {
  readonly name: string;
  readonly hasBots: boolean;
  readonly quickBots: number;
  readonly options: readonly OptionSpec[];
  readonly maps: readonly Pick<BuiltInMap, 'id' | 'name' | 'requires'>[];
}

export function describeMode({ rules, title, blurb, seats, bots, options = [], maps }: Mode): ModeInfo {
  return {
    name: rules.name,
    title,
    blurb,
    seats,
    hasBots: bots !== undefined,
    quickBots: bots?.quickCount ?? 0,
    options,
    maps: maps.map(({ id, name, requires }) => ({ id, name, requires })),
  };
}
