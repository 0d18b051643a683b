// The predicted world: the confirmed one, stepped through the local players' inputs and those relayed from others.

import { all, SEAT } from '../../world/entities.ts';
import type { Command } from '../../world/input.ts';
import { setCell } from '../../world/layer.ts';
import type { Rules } from '../../world/rules.ts';
import { step } from '../../world/step.ts';
import { clearJournal, copyTables, createWorld, type GameEvent, type World } from '../../world/world.ts';
import { type InputQueue, takeDue } from '../input-queue.ts';
import type { SnapshotReader } from '../snapshot-reader.ts';
import { guessInput } from './guess.ts';

/** For each layer, maps every cell that differs from what was last drawn to the value that was drawn. */
export type ChangedCells = Record<string, Map<number, number>>;

export interface Prediction {
  readonly world: World;
  /** By layer name: the cells that may differ from the confirmed world's. */
  readonly touched: Record<string, Set<number>>;
  readonly changed: ChangedCells;
  /** The same for the confirmed world, from which a page draws what must never be taken back. */
  readonly confirmedChanged: ChangedCells;
}

function perLayer<T>(world: World, create: () => T): Record<string, T> {
  return Object.fromEntries(world.schema.layers.map(({ name }) => [name, create()]));
}

export function createPrediction(confirmed: World): Prediction {
  const world = createWorld(confirmed);
  world.heldChunks = confirmed.heldChunks;
  // Streamed layers are mostly absent, and reach the copy through the journal.
  for (const { name, streamed } of world.schema.layers) {
    if (!streamed) world.layers[name].cells.set(confirmed.layers[name].cells);
  }
  const prediction = {
    world,
    touched: perLayer(world, () => new Set<number>()),
    changed: perLayer(world, () => new Map<number, number>()),
    confirmedChanged: perLayer(world, () => new Map<number, number>()),
  };
  rollBack(prediction, confirmed);
  return prediction;
}

function drainJournal({ world, touched, changed }: Prediction): void {
  for (const { name } of world.schema.layers) {
    const { journal, cells } = world.layers[name];
    for (const [index, before] of journal) {
      const drawn = changed[name].get(index) ?? before;
      if (drawn === cells[index]) changed[name].delete(index);
      else changed[name].set(index, drawn);
      touched[name].add(index);
    }
  }
  clearJournal(world);
}

/** Resets the prediction to the confirmed world, by copying only the cells that either journal names. */
export function rollBack(prediction: Prediction, confirmed: World): void {
  const { world, touched, confirmedChanged } = prediction;
  for (const { name } of world.schema.layers) {
    const { cells, journal } = confirmed.layers[name];
    for (const index of touched[name]) setCell(world.layers[name], index, cells[index]);
    for (const [index, before] of journal) {
      setCell(world.layers[name], index, cells[index]);
      if (!confirmedChanged[name].has(index)) confirmedChanged[name].set(index, before);
    }
  }
  drainJournal(prediction);
  for (const cells of Object.values(touched)) cells.clear();
  clearJournal(confirmed);
  copyTables(confirmed, world);
  world.tick = confirmed.tick;
}

/** Only connected people are acknowledged, which tells them from bots. */
export function predictTick(
  prediction: Prediction,
  rules: Rules,
  own: readonly { readonly seat: number; readonly queue: InputQueue }[],
  { relayed, acks, world: confirmed }: SnapshotReader,
): void {
  const { world } = prediction;
  const tick = world.tick + 1;
  const commands: Command[] = [];
  for (const { id: seat, buttons } of all(world, SEAT)) {
    const queue = own.find((each) => each.seat === seat)?.queue;
    const input = queue
      ? takeDue(queue, tick, buttons)
      : guessInput(
          relayed[seat] ?? [],
          tick,
          confirmed.tick,
          acks.some(({ id }) => id === seat),
        );
    if (input) commands.push({ type: 'input', seat, input });
  }
  step(rules, world, commands, 'replica');
  drainJournal(prediction);
}

function takeCells(changed: ChangedCells): ChangedCells {
  const taken = { ...changed };
  for (const name in changed) changed[name] = new Map();
  return taken;
}

export function takeChangedCells(prediction: Prediction): Pick<Prediction, 'changed' | 'confirmedChanged'> {
  return { changed: takeCells(prediction.changed), confirmedChanged: takeCells(prediction.confirmedChanged) };
}

// An event is emitted again by every rollback, and once more when it is confirmed, but must be played only once.

/** A correction can move an event by a few ticks, and it is still the same event. */
const SAME_EVENT_TICKS = 5;
const MEMORY_TICKS = 150;
/** Events that nobody took in this time, as in a hidden tab, are not worth playing any more. */
const STALE_TICKS = 90;

export interface PlayedEvents {
  seen: GameEvent[];
  unplayed: GameEvent[];
}

export function queueEvent(playedEvents: PlayedEvents, event: GameEvent): void {
  const isRepeat = playedEvents.seen.some(
    ({ name, subject, tick }) =>
      subject === event.subject && name === event.name && Math.abs(tick - event.tick) <= SAME_EVENT_TICKS,
  );
  if (isRepeat) return;
  playedEvents.seen.push(event);
  playedEvents.unplayed.push(event);
}

export function forgetOldEvents(playedEvents: PlayedEvents, now: number): void {
  playedEvents.seen = playedEvents.seen.filter(({ tick }) => tick > now - MEMORY_TICKS);
  playedEvents.unplayed = playedEvents.unplayed.filter(({ tick }) => tick > now - STALE_TICKS);
}
