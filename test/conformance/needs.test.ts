import { describe, expect, test } from 'vitest';
import { only, SEAT } from '../../shared/engine/world/entities.ts';
import { defineEvent, emit } from '../../shared/engine/world/events.ts';
import { defineLaw } from '../../shared/engine/world/rules.ts';
import { step } from '../../shared/engine/world/step.ts';
import { TAG } from '../../shared/modes/tag/mode.ts';
import { worldOf } from '../support/worlds.ts';
import { createCommands } from './modes.ts';
import { SCENARIOS } from './scenarios.ts';

const TICKS = 600;

/** The same law, which finds in the world only the layers and kinds that it declares. */
function confined(law) {
  const namesOf = (isOfGroup) => [SEAT, ...law.needs].filter(isOfGroup).map(({ name }) => name);
  const layerNames = namesOf((need) => 'tilesPerCell' in need);
  const kindNames = namesOf((need) => 'fields' in need);
  const eventNames = namesOf((need) => !('fields' in need || 'tilesPerCell' in need));
  const pick = (parts, names) => Object.fromEntries(names.map((name) => [name, parts[name]]));
  const run = (world, random) => {
    const { layers, tables } = world;
    const earlier = world.events.length;
    Object.assign(world, { layers: pick(layers, layerNames), tables: pick(tables, kindNames) });
    law.run(world, random);
    Object.assign(world, { layers, tables: Object.assign(tables, world.tables) });
    const undeclared = world.events.slice(earlier).find(({ name }) => !eventNames.includes(name));
    if (undeclared) throw new Error(`It emits "${undeclared.name}", which it does not declare.`);
  };
  return { ...law, run };
}

function playConfined(scenario, law) {
  const { rules } = scenario.mode;
  const laws = rules.laws.map((each) => (each.name === law.name ? confined(law) : each));
  const world = worldOf(scenario.mode, scenario);
  const commands = createCommands(scenario, world, 1);
  while (world.tick < TICKS) step({ ...rules, laws }, world, commands());
}

describe.each(SCENARIOS)('$title', (scenario) => {
  test.each(scenario.mode.rules.laws)('the law $name runs on what it declares', { tags: 'slow' }, (law) => {
    expect(() => playConfined(scenario, law)).not.toThrow();
  });
});

test('a kind or an event that a law does not declare is caught', () => {
  const [scenario] = SCENARIOS.filter(({ mode }) => mode === TAG);
  const [runner] = TAG.rules.kinds;
  const reads = (needs) => defineLaw('run', 'predicted', needs, (world) => only(world, runner));
  const emits = defineLaw('run', 'predicted', [], (world) =>
    emit(world, defineEvent('tagged', 'predicted'), { x: 0, y: 0 }),
  );
  playConfined(scenario, reads([runner]));
  expect(() => playConfined(scenario, reads([]))).toThrow(TypeError);
  expect(() => playConfined(scenario, emits)).toThrow('does not declare');
});
