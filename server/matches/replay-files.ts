// Replay files for the command line: recording one from a match of bots, and verifying one.

import type { Mode, Strength } from '../../shared/engine/mode/mode.ts';
import { countEvents, resultOf } from '../../shared/engine/mode/result.ts';
import * as snapshots from '../../shared/engine/net/snapshot-writer.ts';
import * as format from '../../shared/engine/replay/format.ts';
import { createPlayback, nextTick, stepForward } from '../../shared/engine/replay/playback.ts';
import * as recording from '../../shared/engine/replay/recorder.ts';
import type { LoadedSave } from '../../shared/engine/replay/save.ts';
import { BadInput } from '../../shared/engine/world/bad-input.ts';
import type { Command } from '../../shared/engine/world/input.ts';
import { seconds } from '../../shared/engine/world/units.ts';
import { hashTables, saveHash, type World } from '../../shared/engine/world/world.ts';
import type { MatchConfig } from './config.ts';
import { policyFor } from './policy.ts';
import { botParticipants } from './result.ts';
import { decodeSave, encodeSave, rerunSegment } from './saves.ts';

const SEGMENT_TICKS = seconds(5);

interface ReplayWriter {
  afterTick(commands: readonly Command[]): void;
  finish(): Uint8Array;
}

/** Records a frame for every tick, whereas a server's replay has one for each snapshot. */
export function recordMatch({ mode, map }: MatchConfig, world: World, strength: Strength): ReplayWriter {
  if (!policyFor(world).hasReplay) throw new BadInput(`${map.name} is too large to have a replay.`);
  const writer = snapshots.createSnapshotWriter(mode.rules, world, 0, world.tick);
  const recorder = recording.createRecorder(writer, encodeSave(mode.rules, world));
  const segments: Uint8Array[] = [];
  const players = botParticipants(world, strength);
  return {
    afterTick(commands) {
      snapshots.collectEvents(writer);
      countEvents(mode, world, players);
      recording.recordTick(recorder, commands);
      snapshots.takeSnapshot(writer, world.tick, []);
      recording.recordSnapshot(recorder);
      if (world.tick - recorder.from >= SEGMENT_TICKS) segments.push(recording.cutSegment(recorder).bytes);
      if (world.tick > format.MAX_REPLAY_TICKS)
        throw new BadInput('A replay is at most an hour long. Lower --ticks.');
    },
    finish() {
      if (world.tick > recorder.from || segments.length === 0)
        segments.push(recording.cutSegment(recorder).bytes);
      const outcome = mode.outcome(world);
      const result = outcome && resultOf(mode, world, outcome, players);
      const file = format.writeReplay(recording.sealInfo(world, map, players, result), segments);
      if (file.length > format.MAX_REPLAY_BYTES)
        throw new BadInput(`The replay would pass ${format.MAX_REPLAY_BYTES / 2 ** 20} MiB. Lower --ticks.`);
      return file;
    },
  };
}

type ReplayVerdict = { readonly hashes: number } | { readonly differsAt: number };

class Difference extends Error {
  constructor(readonly tick: number) {
    super();
  }
}

function showsSame(world: World, shown: World): boolean {
  const { tables, layers } = shown.schema;
  const bytesOf = ({ buffer, byteOffset, byteLength }: ArrayBufferView): Buffer =>
    Buffer.from(buffer, byteOffset, byteLength);
  return (
    tables.every(({ name }) => name in world.tables) &&
    hashTables(world, tables) === hashTables(shown, tables) &&
    layers.every(
      ({ name }) =>
        name in world.layers && bytesOf(world.layers[name].cells).equals(bytesOf(shown.layers[name].cells)),
    )
  );
}

function loadSameRules(modes: readonly Mode[], save: Uint8Array): LoadedSave {
  const loaded = decodeSave(modes, save);
  if (loaded.isSameRules) return loaded;
  throw new BadInput(
    'The replay was recorded under older rules. It can be watched, but only that release can verify it.',
  );
}

/** Playback checks the recorded frames against the recorded hashes. This checks the re-run against those frames. */
function countHashes(modes: readonly Mode[], replay: format.Replay): number {
  const playback = createPlayback(replay);
  let hashes = 0;
  const check = (holds: boolean, { tick }: World): void => {
    if (!holds) throw new Difference(tick);
    hashes++;
  };
  let loaded: LoadedSave | undefined;
  for (const segment of replay.segments) {
    const resumed = segment.save && loadSameRules(modes, segment.save);
    if (resumed && loaded) check(saveHash(loaded.world) === saveHash(resumed.world), loaded.world);
    loaded ??= resumed as LoadedSave;
    const { world } = loaded;
    if (world.tick !== segment.from) throw new Difference(segment.from);
    rerunSegment(loaded, segment, () => {
      if (nextTick(playback) !== world.tick) return;
      stepForward(playback);
      const [, , , , hash] = replay.segments[playback.segment].diffs[playback.diff - 1];
      if (typeof hash === 'number') check(showsSame(world, playback.reader.world), world);
    });
  }
  const { world } = loaded as LoadedSave;
  check(saveHash(world) === replay.hash && showsSame(world, playback.reader.world), world);
  return hashes;
}

/** Re-runs a replay's commands from its first save, and compares every recorded hash. */
export function verifyReplay(modes: readonly Mode[], replay: format.Replay): ReplayVerdict {
  try {
    return { hashes: countHashes(modes, replay) };
  } catch (error) {
    if (error instanceof Difference) return { differsAt: error.tick };
    throw error;
  }
}
