// A replay as a source of frames: at any speed, and between its snapshots too.
import { clamp } from '../../shared/math/scalar.ts';
import type { MemberInfo } from '../../shared/net/messages.ts';
import type { Mirror } from '../../shared/net/mirror.ts';
import type { Replay } from '../../shared/net/replay/format.ts';
import { createPlayback, type Playback, seek, stepForward } from '../../shared/net/replay/playback.ts';
import { followPoses, type Poses } from '../../shared/net/replica/poses.ts';
import { adopt, adoptTables } from '../../shared/world/adopt.ts';
import { blankRow } from '../../shared/world/entities.ts';
import { NOBODY } from '../../shared/world/events.ts';
import { NO_INPUT } from '../../shared/world/input.ts';
import { type Rules, schemaOf } from '../../shared/world/rules.ts';
import { viewOf } from '../../shared/world/schema.ts';
import { clearJournal, type GameEvent, type World } from '../../shared/world/world.ts';
import type { Frame } from './frame.ts';

/** An unbroken stretch of watching. Each jump begins another, and with it a fresh scene. */
interface Take {
  readonly mirror: Mirror;
  /** The mirror's world, with all that the present rules declare. */
  readonly world: World;
  readonly poses: Poses;
  /** The tick of the snapshot before the mirror's. */
  previousTick: number;
  events: GameEvent[];
}

export interface Reel {
  readonly playback: Playback;
  readonly rules: Rules;
  readonly members: readonly MemberInfo[];
  /** The moment pictured. The mirror holds the first snapshot that is not before it. */
  tick: number;
  take: Take;
}

function beginTake(rules: Rules, mirror: Mirror): Take {
  const recorded = mirror.world;
  const world = adopt(viewOf(schemaOf(rules)), recorded);
  const lacking = world.schema.tables.filter(({ name }) => !recorded.tables[name]);
  // Sharing the layers lets each diff show with no copying.
  for (const { name } of world.schema.layers)
    world.layers[name] = recorded.layers[name] ?? world.layers[name];
  world.heldChunks = recorded.heldChunks;
  world.blanks = Object.fromEntries(lacking.map((table) => [table.name, blankRow(table, 0)]));
  clearJournal(recorded);
  const poses: Poses = new Map();
  followPoses(poses, rules.kinds, world);
  return { mirror, world, poses, previousTick: mirror.clock - 1, events: [] };
}

export function createReel(replay: Replay, rules: Rules): Reel {
  const playback = createPlayback(replay);
  const members = replay.players.map((player) => ({ ...player, id: player.seat, away: false }));
  return { playback, rules, members, tick: playback.mirror.clock, take: beginTake(rules, playback.mirror) };
}

function nextSnapshot(reel: Reel): boolean {
  const { playback, rules, take } = reel;
  const tick = playback.mirror.clock;
  if (!stepForward(playback)) return false;
  if (playback.mirror === take.mirror) {
    adoptTables(take.mirror.world, take.world);
    followPoses(take.poses, rules.kinds, take.world);
  } else reel.take = beginTake(rules, playback.mirror);
  reel.take.previousTick = tick;
  reel.take.events.push(...playback.mirror.world.events);
  return true;
}

/** Plays on by any part of a tick. False once it has reached the end. */
export function playOn(reel: Reel, ticks: number): boolean {
  reel.tick += ticks;
  while (reel.playback.mirror.clock < reel.tick) {
    if (nextSnapshot(reel)) continue;
    reel.tick = reel.playback.mirror.clock;
    return false;
  }
  return true;
}

/** Goes to the last snapshot at or before a tick, and plays none of the events on the way. */
export function jumpTo(reel: Reel, tick: number): void {
  const { playback, rules } = reel;
  seek(playback, clamp(tick, playback.replay.from, playback.replay.to));
  reel.tick = playback.mirror.clock;
  reel.take = beginTake(rules, playback.mirror);
}

/** To the next snapshot, or the one before. */
export function stepFrame(reel: Reel, direction: 1 | -1): void {
  if (direction < 0) jumpTo(reel, Math.ceil(reel.tick) - 1);
  else if (reel.tick === reel.playback.mirror.clock) nextSnapshot(reel);
  reel.tick = reel.playback.mirror.clock;
}

/** It is always a spectator's, so that no view takes a recorded run for the viewer's own. */
export function takeFrame({ take, tick, members, playback }: Reel, followed = NOBODY): Frame {
  const { world, mirror, poses, previousTick } = take;
  const changed = Object.fromEntries(
    Object.entries(world.layers).map(([name, { journal }]) => [name, new Map(journal)]),
  );
  clearJournal(mirror.world);
  return {
    match: take,
    world,
    confirmed: world,
    tick,
    poses,
    blend: clamp((tick - previousTick) / Math.max(1, mirror.clock - previousTick), 0, 1),
    events: take.events.splice(0),
    changed,
    seat: NOBODY,
    followed,
    input: NO_INPUT,
    map: playback.replay.map,
    members,
    phase: 'play',
    countdownTicks: 0,
  };
}
