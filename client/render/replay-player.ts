// A replay as a source of frames: at any speed, and between its snapshots too.
import { clamp } from '../../shared/engine/math/scalar.ts';
import type { MemberInfo } from '../../shared/engine/net/protocol.ts';
import { followPoses, type Poses } from '../../shared/engine/net/replica/poses.ts';
import type { SnapshotReader } from '../../shared/engine/net/snapshot-reader.ts';
import type { Replay, SeatHolder } from '../../shared/engine/replay/format.ts';
import { createPlayback, type Playback, seek, stepForward } from '../../shared/engine/replay/playback.ts';
import { all, blankRow, NOBODY, SEAT } from '../../shared/engine/world/entities.ts';
import { migrateTables, migrateWorld } from '../../shared/engine/world/migrate.ts';
import { type Rules, schemaOf } from '../../shared/engine/world/rules.ts';
import { viewOf } from '../../shared/engine/world/schema.ts';
import { clearJournal, type GameEvent, type World } from '../../shared/engine/world/world.ts';
import { type Frame, localMember, worldFrame } from './frame.ts';

/** Playback between two jumps. Each jump begins a new run, which gets a new scene. */
interface ReplayRun {
  readonly reader: SnapshotReader;
  /** The reader's world, with all that the present rules declare. */
  readonly world: World;
  readonly poses: Poses;
  /** The tick of the snapshot before the reader's. */
  previousTick: number;
  events: GameEvent[];
}

export interface ReplayPlayer {
  readonly playback: Playback;
  readonly rules: Rules;
  /** The moment to draw. The reader holds the first snapshot that is not before it. */
  tick: number;
  run: ReplayRun;
}

function beginRun(rules: Rules, reader: SnapshotReader): ReplayRun {
  const recorded = reader.world;
  const world = migrateWorld(viewOf(schemaOf(rules)), recorded);
  const lacking = world.schema.tables.filter(({ name }) => !recorded.tables[name]);
  // Sharing the layers lets each diff show with no copying.
  for (const { name } of world.schema.layers)
    world.layers[name] = recorded.layers[name] ?? world.layers[name];
  world.heldChunks = recorded.heldChunks;
  world.blanks = Object.fromEntries(lacking.map((table) => [table.name, blankRow(table, 0)]));
  clearJournal(recorded);
  const poses: Poses = new Map();
  followPoses(poses, rules.kinds, world);
  return { reader, world, poses, previousTick: reader.clock - 1, events: [] };
}

export function createReplayPlayer(replay: Replay, rules: Rules): ReplayPlayer {
  const playback = createPlayback(replay);
  return { playback, rules, tick: playback.reader.clock, run: beginRun(rules, playback.reader) };
}

/** Who had a seat at a tick. A leaver keeps it until the next one comes, since the world drops a seat a step later. */
export function holderAt({ players }: Replay, seat: number, tick: number): SeatHolder | undefined {
  const holders = players.filter((holder) => holder.seat === seat).sort((a, b) => a.from - b.from);
  return holders.filter(({ from }) => from <= tick).at(-1);
}

function membersOf(replay: Replay, world: World): MemberInfo[] {
  return all(world, SEAT).flatMap(({ id }) => {
    const holder = holderAt(replay, id, world.tick);
    return holder ? localMember(holder) : [];
  });
}

function nextSnapshot(player: ReplayPlayer): boolean {
  const { playback, rules, run } = player;
  const tick = playback.reader.clock;
  if (!stepForward(playback)) return false;
  if (playback.reader === run.reader) {
    migrateTables(run.reader.world, run.world);
    followPoses(run.poses, rules.kinds, run.world);
  } else player.run = beginRun(rules, playback.reader);
  player.run.previousTick = tick;
  player.run.events.push(...playback.reader.world.events);
  return true;
}

/** Plays on by any number of ticks, whole or not. Returns false once it has reached the end. */
export function advanceReplay(player: ReplayPlayer, ticks: number): boolean {
  player.tick += ticks;
  while (player.playback.reader.clock < player.tick) {
    if (nextSnapshot(player)) continue;
    player.tick = player.playback.reader.clock;
    return false;
  }
  return true;
}

/** Goes to the last snapshot at or before a tick, and plays none of the events on the way. */
export function jumpTo(player: ReplayPlayer, tick: number): void {
  const { playback, rules } = player;
  seek(playback, clamp(tick, playback.replay.from, playback.replay.to));
  player.tick = playback.reader.clock;
  player.run = beginRun(rules, playback.reader);
}

/** Goes to the next snapshot, or the one before. */
export function stepFrame(player: ReplayPlayer, direction: 1 | -1): void {
  if (direction < 0) jumpTo(player, Math.ceil(player.tick) - 1);
  else if (player.tick === player.playback.reader.clock) nextSnapshot(player);
  player.tick = player.playback.reader.clock;
}

/** The frame is always a spectator's, so that no view takes a recorded run for the viewer's own. */
export function replayFrame({ run, tick, playback }: ReplayPlayer, followed = NOBODY): Frame {
  const { world, reader, poses, previousTick } = run;
  // The journals are copied, because they are cleared before the frame is drawn.
  const changed = Object.fromEntries(
    Object.entries(world.layers).map(([name, { journal }]) => [name, new Map(journal)]),
  );
  clearJournal(reader.world);
  return {
    ...worldFrame(world, poses, playback.replay.map),
    match: run,
    tick,
    blend: clamp((tick - previousTick) / Math.max(1, reader.clock - previousTick), 0, 1),
    events: run.events.splice(0),
    changed,
    followed,
    members: membersOf(playback.replay, world),
  };
}
