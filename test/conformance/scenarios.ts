import { TESTED_MODES } from './modes.ts';

// Every mode runs the tests in this folder. A file in scenarios/ says with which settings, if not the defaults.

const files = import.meta.glob('./scenarios/*.ts', { eager: true, import: 'default' });

/**
 * Each scenario may give `map`, `options` and `players`. `lone` overrides them for the test in which
 * one player acts and the rest are idle, and may name one of the scenario's own `maps`.
 */
export const SCENARIOS = TESTED_MODES.flatMap((mode) =>
  (files[`./scenarios/${mode.rules.name}.ts`] ?? [{}]).map((scenario) => ({
    mode,
    title: [mode.rules.name, scenario.map, ...Object.values(scenario.options ?? {})]
      .filter(Boolean)
      .join('-'),
    players: Math.min(8, mode.seats.max),
    ...scenario,
  })),
);
