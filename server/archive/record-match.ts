// Records a match of bots that has no room, straight into a replay file.
import { isVast } from '../../shared/maps/map.ts';
import type { Strength } from '../../shared/modes/mode.ts';
import { collectEvents, createSnapshotWriter, takeSnapshot } from '../../shared/net/feed.ts';
import { MAX_REPLAY_BYTES, MAX_REPLAY_TICKS, writeReplay } from '../../shared/net/replay/format.ts';
import {
  createRecorder,
  cutSegment,
  recordSnapshot,
  recordTick,
  sealInfo,
} from '../../shared/net/replay/recorder.ts';
import { BadInput } from '../../shared/world/bad-input.ts';
import { all } from '../../shared/world/entities.ts';
import type { Command } from '../../shared/world/input.ts';
import { SEAT } from '../../shared/world/seats.ts';
import { seconds } from '../../shared/world/units.ts';
import type { World } from '../../shared/world/world.ts';
import type { MatchConfig } from '../rooms/model.ts';
import { botName } from '../rooms/names.ts';
import { resultOf } from '../rooms/result.ts';
import { encodeSave } from './world-jobs.ts';

const SEGMENT_TICKS = seconds(5);

export interface ReplayWriter {
  afterTick(commands: readonly Command[]): void;
  finish(): Uint8Array;
}

/** Every tick is a frame, where a room's replay has one for each snapshot. */
export function recordMatch({ mode, map }: MatchConfig, world: World, strength: Strength): ReplayWriter {
  if (isVast(world)) throw new BadInput(`${map.name} is too large to have a replay.`);
  const feed = createSnapshotWriter(mode.rules, world, 0, world.tick);
  const recorder = createRecorder(feed, encodeSave(mode.rules, world));
  const segments: Uint8Array[] = [];
  return {
    afterTick(commands) {
      collectEvents(feed);
      recordTick(recorder, commands);
      takeSnapshot(feed, world.tick, []);
      recordSnapshot(recorder);
      if (world.tick - recorder.from >= SEGMENT_TICKS) segments.push(cutSegment(recorder).bytes);
      if (world.tick > MAX_REPLAY_TICKS)
        throw new BadInput('A replay is at most an hour long. Lower --ticks.');
    },
    finish() {
      if (world.tick > recorder.from || segments.length === 0) segments.push(cutSegment(recorder).bytes);
      const players = all(world, SEAT).map(({ id }) => ({ seat: id, name: botName(id), bot: strength }));
      const outcome = mode.outcome(world);
      const result = outcome && resultOf(world, outcome, players);
      const file = writeReplay(sealInfo(world, map, players, result), segments);
      if (file.length > MAX_REPLAY_BYTES)
        throw new BadInput(`The replay would pass ${MAX_REPLAY_BYTES / 2 ** 20} MiB. Lower --ticks.`);
      return file;
    },
  };
}
