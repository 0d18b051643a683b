// Making, saving and loading whole worlds. These are slow, so the server does them on worker threads.
import { gunzipSync, gzipSync } from 'node:zlib';
import type { GameMap } from '../../shared/engine/maps/map.ts';
import { createMatchWorld } from '../../shared/engine/mode/match.ts';
import { type Mode, requireMode } from '../../shared/engine/mode/mode.ts';
import { builtInMap } from '../../shared/engine/mode/options.ts';
import { createReader } from '../../shared/engine/net/codec/bytes.ts';
import { readCommands, readSegments, type Segment } from '../../shared/engine/replay/format.ts';
import { type LoadedSave, loadSave, saveWorld } from '../../shared/engine/replay/save.ts';
import { BadInput } from '../../shared/engine/world/bad-input.ts';
import type { Rules } from '../../shared/engine/world/rules.ts';
import { step } from '../../shared/engine/world/step.ts';
import { clearJournal, type Setup, type World } from '../../shared/engine/world/world.ts';
import { createThread, entryPoint, type Thread } from '../threads/thread.ts';
import { copyWorld, handOver, type WorldCopy, worldOfCopy } from './world-copy.ts';
import { checkShape, checkWorld, inflatedSize, MAX_INFLATED_BYTES } from './world-file.ts';

/** A world that is ready to run, and a save of that very moment. */
export interface PreparedWorld {
  readonly world: World;
  readonly save: Uint8Array;
  /** How far its recording has got, if it was recovered from one. */
  readonly progress?: { readonly id: string; readonly firstTick: number; readonly size: number };
}

/** What a match's world is made from: a map, or a recording. */
export type WorldSource =
  | {
      readonly setup: Setup;
      readonly upload?: GameMap;
      readonly seats: readonly number[];
      readonly teams: readonly number[];
    }
  | (Required<Omit<PreparedWorld, 'world'>> & {
      readonly segments: readonly Uint8Array[];
      readonly mayRewind: boolean;
    });

export function encodeSave(rules: Rules, world: World): Uint8Array {
  return new Uint8Array(gzipSync(saveWorld(rules, world)));
}

function inflate(save: Uint8Array, maxOutputLength: number): Uint8Array {
  try {
    return gunzipSync(save, { maxOutputLength });
  } catch (error) {
    const isHuge = (error as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE';
    throw new BadInput(
      isHuge
        ? `The save inflates to more than ${Math.floor(maxOutputLength / 2 ** 20)} MiB.`
        : 'The save is cut short or damaged.',
    );
  }
}

const rulesIn =
  (modes: readonly Mode[]) =>
  (mode: string): Rules =>
    requireMode(modes, mode).rules;

export function decodeSave(modes: readonly Mode[], save: Uint8Array): LoadedSave {
  return loadSave(inflate(save, MAX_INFLATED_BYTES), rulesIn(modes));
}

export function rerunSegment({ world, rules }: LoadedSave, segment: Segment, afterStep?: () => void): void {
  const reader = createReader(segment.commands);
  while (world.tick < segment.to) {
    step(rules, world, readCommands(reader));
    clearJournal(world);
    afterStep?.();
  }
}

/**
 * Loads a save and re-runs the commands that were recorded after it. Newer rules can resume the save but
 * not those commands: with `mayRewind` they are given up, and otherwise so is the world.
 */
export function resumeWorld(
  modes: readonly Mode[],
  save: Uint8Array,
  sealed: readonly Uint8Array[],
  mayRewind: boolean,
): PreparedWorld {
  const loaded = decodeSave(modes, save);
  const { world, isSameRules } = loaded;
  if (isSameRules && sealed.length === 0) return { world, save };
  if (isSameRules) for (const segment of readSegments(sealed, world.tick)) rerunSegment(loaded, segment);
  else if (sealed.length > 0 && !mayRewind) {
    throw new BadInput('The server stopped without saving, and its rules have changed since.');
  }
  world.events = [];
  return { world, save: encodeSave(loaded.rules, world) };
}

export function loadWorld(modes: readonly Mode[], source: WorldSource): PreparedWorld {
  if ('save' in source)
    return {
      ...resumeWorld(modes, source.save, source.segments, source.mayRewind),
      progress: source.progress,
    };
  const { setup, upload, seats, teams } = source;
  const mode = requireMode(modes, setup.mode);
  const map = upload ?? builtInMap(mode, setup.map)?.make(setup.seed);
  if (!map) throw new BadInput(`${mode.title} has no map "${setup.map}".`);
  const world = createMatchWorld(mode, setup, map, seats, teams);
  return { world, save: encodeSave(mode.rules, world) };
}

interface WorldJobs {
  load(source: WorldSource): Omit<PreparedWorld, 'world'> & { readonly copy: WorldCopy };
  /** Brings the save of a world that does not run here up to date, by re-running the commands after it. */
  advance(save: Uint8Array, segments: readonly Uint8Array[]): Uint8Array;
  encode(message: { readonly copy: WorldCopy }): Uint8Array;
  /** Checks an uploaded save, and makes it anew with this release's rules. */
  readFile(file: Uint8Array): Pick<World, 'setup' | 'tick' | 'width' | 'height'> & { save: Uint8Array };
}

export function createWorldJobs(modes: readonly Mode[]): WorldJobs {
  return {
    load(source) {
      const { world, ...rest } = loadWorld(modes, source);
      return handOver({ ...rest, copy: copyWorld(world) });
    },
    advance: (save, segments) => resumeWorld(modes, save, segments, false).save,
    encode({ copy }) {
      const world = worldOfCopy(copy);
      return encodeSave(requireMode(modes, world.setup.mode).rules, world);
    },
    readFile(file) {
      const loaded = loadSave(inflate(file, inflatedSize(file)), rulesIn(modes), checkShape);
      const { setup, tick, width, height } = loaded.world;
      const save = encodeSave(loaded.rules, loaded.world);
      checkWorld(modes, loaded);
      return { setup, tick, width, height, save };
    },
  };
}

/** Jobs that take seconds have a thread of their own, so that no ordinary match waits behind them. */
export type WorldWorkers = Record<'quick' | 'slow', Thread<WorldJobs>>;

export function createWorldWorkers(): WorldWorkers {
  return { quick: createThread(entryPoint('worlds')), slow: createThread(entryPoint('worlds'), 'slow') };
}
