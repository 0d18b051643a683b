// A match that runs in this page, with no server, as a source of frames.
import type { GameMap } from '../../shared/engine/maps/map.ts';
import { seatBot } from '../../shared/engine/mode/forecast.ts';
import { createMatchWorld, createSeatBot, playLocally } from '../../shared/engine/mode/match.ts';
import type { Mode, Strength } from '../../shared/engine/mode/mode.ts';
import type { MemberInfo } from '../../shared/engine/net/protocol.ts';
import { followPoses, type Poses } from '../../shared/engine/net/replica/poses.ts';
import { NOBODY } from '../../shared/engine/world/entities.ts';
import { type Command, type Input, NO_INPUT } from '../../shared/engine/world/input.ts';
import { TICK_MS } from '../../shared/engine/world/units.ts';
import { clearJournal, type GameEvent, type Setup, type World } from '../../shared/engine/world/world.ts';
import { type Frame, worldFrame } from './frame.ts';

/** After a stall the match goes on from where it was, with no fast-forward. */
const MAX_TICKS_PER_FRAME = 6;

export interface LocalMatch {
  /** Sets the input of the one member who is not a bot, if there is one. */
  setInput(input: Input): void;
  advance(nowMs: number): Frame;
}

export const randomSeed = (): number => Math.floor(Math.random() * 2 ** 31);

export function startLocalMatch(
  mode: Mode,
  setup: Setup,
  map: GameMap,
  members: readonly MemberInfo[],
): LocalMatch {
  const seats = members.map(({ seat }) => seat);
  return resumeLocalMatch(mode, createMatchWorld(mode, setup, map, seats), map, members);
}

/** The members must already be seated in the world. `onStep` is called after each tick, with its commands. */
export function resumeLocalMatch(
  mode: Mode,
  world: World,
  map: Frame['map'],
  members: readonly MemberInfo[],
  onStep?: (commands: readonly Command[]) => void,
): LocalMatch {
  const poses: Poses = new Map();
  let input = NO_INPUT;
  /** Changes of button are applied one a tick, so that a tap shorter than a tick is not lost. */
  const waiting: Input[] = [];
  const nextInput = (): Input => waiting.shift() ?? input;
  const playTick = playLocally(
    mode,
    world,
    members.filter(({ bot }) => !bot).map(({ seat }) => ({ seat, think: nextInput })),
    members
      .filter(({ bot }) => bot)
      .map(({ seat, bot }) => seatBot(seat, createSeatBot(mode, world, seat, bot as Strength))),
  );
  let owedTicks = 0;
  let lastMs: number | undefined;
  followPoses(poses, mode.rules.kinds, world);

  const runTicks = (): GameEvent[] => {
    const events: GameEvent[] = [];
    for (; owedTicks >= 1 && !mode.outcome(world); owedTicks--) {
      const commands = playTick();
      onStep?.(commands);
      followPoses(poses, mode.rules.kinds, world);
      events.push(...world.events);
    }
    return events;
  };

  return {
    setInput(next) {
      if (next.buttons !== input.buttons) waiting.push(next);
      input = next;
    },
    advance(nowMs) {
      owedTicks = Math.min(owedTicks + Math.max(0, nowMs - (lastMs ?? nowMs)) / TICK_MS, MAX_TICKS_PER_FRAME);
      lastMs = nowMs;
      clearJournal(world);
      const events = runTicks();
      const blend = Math.min(1, owedTicks);
      return {
        ...worldFrame(world, poses, map),
        tick: world.tick - 1 + blend,
        blend,
        events,
        seat: members.find(({ bot }) => !bot)?.seat ?? NOBODY,
        input,
        members,
        phase: mode.outcome(world) ? 'results' : 'play',
      };
    },
  };
}
