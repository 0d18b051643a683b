import type { BuiltInMap, Mode } from './mode.ts';

/** What a menu needs to know of a mode, so that a page loads only the modes that it plays. */
export interface ModeInfo extends Pick<Mode, 'title' | 'blurb' | 'seats' | 'quickBots' | 'options'> {
  readonly name: string;
  readonly maps: readonly Omit<BuiltInMap, 'make'>[];
}

export function describeMode({ rules, title, blurb, seats, quickBots, options, maps }: Mode): ModeInfo {
  return {
    name: rules.name,
    title,
    blurb,
    seats,
    quickBots,
    options,
    maps: maps.map(({ id, name, requires }) => ({ id, name, requires })),
  };
}
