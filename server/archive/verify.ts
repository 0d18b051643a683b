import type { Mode } from '../../shared/modes/mode.ts';
import type { Replay } from '../../shared/net/replay/format.ts';
import { createPlayback, nextTick, type Playback, stepForward } from '../../shared/net/replay/playback.ts';
import type { LoadedSave } from '../../shared/net/save.ts';
import { BadInput } from '../../shared/world/bad-input.ts';
import { hashTables, saveHash } from '../../shared/world/save-hash.ts';
import type { World } from '../../shared/world/world.ts';
import { decodeSave, rerunSegment } from './world-jobs.ts';

export type ReplayVerdict = { readonly hashes: number } | { readonly differsAt: number };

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

/** Playing checks the recorded frames against the recorded hashes. This checks the re-run against those frames. */
function countHashes(modes: readonly Mode[], replay: Replay, playback: Playback): number {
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
export function verifyReplay(modes: readonly Mode[], replay: Replay): ReplayVerdict {
  try {
    return { hashes: countHashes(modes, replay, createPlayback(replay)) };
  } catch (error) {
    if (error instanceof Difference) return { differsAt: error.tick };
    throw error;
  }
}
