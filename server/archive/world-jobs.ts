// The slow things that are done to whole worlds. The server runs them on a worker thread.
import { gunzipSync, gzipSync } from 'node:zlib';
import type { GameMap } from '../../shared/maps/map.ts';
import { requireMode } from '../../shared/modes/index.ts';
import { startMatch } from '../../shared/modes/match.ts';
import { builtInMap } from '../../shared/modes/settings.ts';
import { createReader } from '../../shared/net/codec/bytes.ts';
import { readCommands } from '../../shared/net/codec/commands.ts';
import { readSegments, type Segment } from '../../shared/net/replay/format.ts';
import { type Loaded, loadSave, saveWorld } from '../../shared/net/save.ts';
import { BadInput } from '../../shared/world/bad-input.ts';
import { step } from '../../shared/world/step.ts';
import { clearJournal, type Setup, type World } from '../../shared/world/world.ts';

const MAX_INFLATED_BYTES = 128 * 2 ** 20;

/** A world that is ready to run, and a save of that very moment. */
export interface Ready {
  readonly world: World;
  readonly save: Uint8Array;
}

/** Gzipped. */
export function encodeSave(world: World): Uint8Array {
  return new Uint8Array(gzipSync(saveWorld(requireMode(world.setup.mode).rules, world)));
}

export function decodeSave(save: Uint8Array): Loaded {
  let bytes: Uint8Array;
  try {
    bytes = gunzipSync(save, { maxOutputLength: MAX_INFLATED_BYTES });
  } catch (error) {
    const isHuge = (error as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE';
    throw new BadInput(
      isHuge
        ? `The save inflates to more than ${MAX_INFLATED_BYTES / 2 ** 20} MiB.`
        : 'The save is cut short or damaged.',
    );
  }
  return loadSave(bytes, (mode) => requireMode(mode).rules);
}

export function prepareWorld(setup: Setup, upload: GameMap | undefined, seats: readonly number[]): Ready {
  const mode = requireMode(setup.mode);
  const map = upload ?? builtInMap(mode, setup.map)?.make(setup.seed);
  if (!map) throw new BadInput(`${mode.title} has no map "${setup.map}".`);
  const world = startMatch(mode, setup, map, seats);
  return { world, save: encodeSave(world) };
}

export function rerunSegment(
  { world, rules }: Loaded,
  { commands, to }: Segment,
  afterStep = (): void => {},
): void {
  const reader = createReader(commands);
  while (world.tick < to) {
    step(rules, world, readCommands(reader));
    clearJournal(world);
    afterStep();
  }
}

/**
 * A save, carried on through the commands that were recorded after it. Newer rules can resume the save but
 * not those commands: with `mayRewind` they are given up, and otherwise so is the world.
 */
export function resumeWorld(save: Uint8Array, sealed: readonly Uint8Array[], mayRewind: boolean): Ready {
  const loaded = decodeSave(save);
  const { world, isSameRules } = loaded;
  if (isSameRules && sealed.length === 0) return { world, save };
  if (isSameRules) for (const segment of readSegments(sealed, world.tick)) rerunSegment(loaded, segment);
  else if (sealed.length > 0 && !mayRewind) {
    throw new BadInput('The server stopped without saving, and its rules have changed since.');
  }
  world.events = [];
  return { world, save: encodeSave(world) };
}
