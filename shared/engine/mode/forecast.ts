// Bots commit their inputs ahead of time, so that clients can be told of them and draw bots exactly.
// To plan that far ahead they are shown a forecast: a copy of the world in which people hold their inputs.
import { all, find, SEAT } from '../world/entities.ts';
import { type Command, type Input, type StampedInput, sameInput } from '../world/input.ts';
import { setCell } from '../world/layer.ts';
import { step } from '../world/step.ts';
import { clearJournal, cloneWorld, copyTables, type World } from '../world/world.ts';
import type { Bot, Mode } from './mode.ts';

/** This is 200 ms: about a person's reaction time, and as far as a client on a 150 ms link predicts. */
export const BOT_LEAD_TICKS = 12;
/** A correction steps through the whole lead again, so what people do reaches the forecast only this often. */
const CORRECT_EVERY_TICKS = 10;

export interface SeatedBot {
  readonly seat: number;
  readonly think: Bot;
  /** The changes of input that it has decided on and the world has yet to reach, oldest first. */
  readonly committed: StampedInput[];
}

export const seatBot = (seat: number, think: Bot): SeatedBot => ({ seat, think, committed: [] });

export interface Forecast {
  readonly mode: Mode;
  readonly actual: World;
  /** With 0, bots see the actual world and no copy is made. */
  readonly leadTicks: number;
  /** It exists only while there are bots. */
  world: World | null;
  /** By layer name: the cells that the actual world has changed since the last correction. */
  readonly changed: Record<string, Set<number>>;
  /** Among bots alone the forecast is exact, and needs no correction. */
  isExact: boolean;
  correctedAt: number;
}

export function createForecast(mode: Mode, actual: World, leadTicks = BOT_LEAD_TICKS): Forecast {
  return {
    mode,
    actual,
    leadTicks: mode.bots && !mode.bots.actsAtOnce ? leadTicks : 0,
    world: null,
    changed: Object.fromEntries(actual.schema.layers.map(({ name }) => [name, new Set<number>()])),
    isExact: true,
    correctedAt: actual.tick,
  };
}

/** Private layers have no journal and are copied whole. Of the others, only cells that either world has changed are. */
function rewind({ actual, changed }: Forecast, world: World): void {
  for (const { name, visibility } of actual.schema.layers) {
    const layer = world.layers[name];
    const actualCells = actual.layers[name].cells;
    if (visibility === 'private') layer.cells.set(actualCells);
    for (const index of [...layer.journal.keys(), ...changed[name]])
      setCell(layer, index, actualCells[index]);
  }
  clearJournal(world);
  copyTables(actual, world);
  world.tick = actual.tick;
}

function stepCommitted({ mode }: Forecast, world: World, bots: readonly SeatedBot[]): void {
  const commands: Command[] = [];
  for (const { seat, committed } of bots) {
    const input = committed.find(({ stamp }) => stamp === world.tick + 1);
    if (input) commands.push({ type: 'input', seat, input });
  }
  step(mode.rules, world, commands);
}

/** Returns the forecast world at the tick that it had reached, after a correction if one is due. */
function correctedWorld(forecast: Forecast, bots: readonly SeatedBot[]): World {
  const { actual, world: old } = forecast;
  const isDue = !forecast.isExact && actual.tick - forecast.correctedAt >= CORRECT_EVERY_TICKS;
  if (old && !isDue && old.tick >= actual.tick) return old;
  const reached = old?.tick ?? actual.tick;
  const world = old ?? cloneWorld(actual);
  if (old) rewind(forecast, world);
  // Rewinding needs every change, watched or not.
  else for (const layer of Object.values(actual.layers)) layer.isJournaled = null;
  for (const cells of Object.values(forecast.changed)) cells.clear();
  Object.assign(forecast, { world, isExact: true, correctedAt: actual.tick });
  while (world.tick < reached) stepCommitted(forecast, world, bots);
  return world;
}

type OnCommit = (seat: number, input: StampedInput) => void;

function think(world: World, bots: readonly SeatedBot[], onCommit?: OnCommit): void {
  for (const bot of bots) {
    // A bot that has just joined is not in the forecast until the next correction.
    const held = find(world, SEAT, bot.seat);
    const input = held && bot.think(world);
    if (!input || sameInput(input, held)) continue;
    const stamped = { buttons: input.buttons, aimX: input.aimX, aimY: input.aimY, stamp: world.tick + 1 };
    bot.committed.push(stamped);
    onCommit?.(bot.seat, stamped);
  }
}

/** Call it before each step of the actual world. The bots then have inputs for the whole lead. */
export function commitInputs(forecast: Forecast, bots: readonly SeatedBot[], onCommit?: OnCommit): void {
  const { mode, actual, leadTicks } = forecast;
  if (leadTicks === 0 || bots.length === 0) {
    forecast.world = null;
    think(actual, bots);
    return;
  }
  const world = correctedWorld(forecast, bots);
  while (world.tick <= actual.tick + leadTicks && !mode.outcome(world)) {
    think(world, bots, onCommit);
    stepCommitted(forecast, world, bots);
  }
  forecast.isExact &&= bots.length === all(actual, SEAT).length;
}

/** Removes and returns what a bot has committed for this tick, if its input changes then. */
export function takeCommitted({ committed }: SeatedBot, tick: number): Input | undefined {
  return committed[0]?.stamp <= tick ? committed.shift() : undefined;
}

/** Call it after each step of the actual world, before its journal is cleared. */
export function noteStep(forecast: Forecast, commands: readonly Command[]): void {
  const { actual, world, changed } = forecast;
  if (!world) return;
  forecast.isExact &&= commands.every(({ type }) => type === 'input');
  for (const { name } of actual.schema.layers)
    for (const index of actual.layers[name].journal.keys()) changed[name].add(index);
}
