// A match in the page whose time can be stopped, slowed and stepped both ways.
import type { GameMap } from '../../../shared/engine/maps/map.ts';
import { clamp } from '../../../shared/engine/math/scalar.ts';
import { createMatchWorld } from '../../../shared/engine/mode/match.ts';
import type { Requirements } from '../../../shared/engine/mode/mode.ts';
import { completeOptions, seatRange, suits } from '../../../shared/engine/mode/options.ts';
import type { MemberInfo } from '../../../shared/engine/net/protocol.ts';
import { type Command, type Input, NO_INPUT } from '../../../shared/engine/world/input.ts';
import { step } from '../../../shared/engine/world/step.ts';
import { seconds, TICK_MS } from '../../../shared/engine/world/units.ts';
import { cloneWorld, type Options, type Setup, type World } from '../../../shared/engine/world/world.ts';
import { type Frame, localMember } from '../../render/frame.ts';
import { type LocalMatch, resumeLocalMatch } from '../../render/local-match.ts';
import { modeOf } from './modes.ts';

const BOT_STRENGTH = 2;
const KEYFRAME_TICKS = seconds(1);
/** Stepping back beyond the oldest of these replays the match from its start. */
const MAX_KEYFRAMES = 20;
/** Slightly more than a tick, so that rounding never loses a step. */
const STEP_MS = TICK_MS * (1 + 1e-9);

export interface TestRequest {
  readonly bots: number;
  readonly options: Options;
}

export interface TestPlayers {
  readonly options: Options;
  readonly requires?: Requirements;
  readonly members: readonly MemberInfo[];
}

/** Grants the request as far as the map allows. A lone tester needs no rival, even where a room would. */
export function testPlayersFor(map: GameMap, request: TestRequest, name: string): TestPlayers {
  const mode = modeOf(map);
  const requires = mode.customMaps.requirementsOf?.(map);
  const given = Object.entries(request.options).filter(([key, value]) => suits(requires, { [key]: value }));
  const options = completeOptions(mode, Object.fromEntries(given), 1 + request.bots, requires);
  const length = clamp(1 + request.bots, 1, seatRange(mode, options).max);
  const members = Array.from({ length }, (_, seat) => {
    const who = seat === 0 ? { name, bot: 0 } : { name: `Bot ${seat}`, bot: BOT_STRENGTH };
    return localMember({ ...who, seat });
  });
  return { options, requires, members };
}

interface TestMatch extends LocalMatch {
  /** 1 is real time. */
  speed: number;
  isPaused: boolean;
  /** These two also pause the match. Play goes on from where they leave it, and what came after is forgotten. */
  stepForward(): void;
  stepBack(): void;
}

export function startTestMatch(setup: Setup, map: GameMap, members: readonly MemberInfo[]): TestMatch {
  const mode = modeOf(map);
  const seats = members.map(({ seat }) => seat);
  const first = createMatchWorld(mode, setup, map, seats);
  /** The commands of each tick so far. */
  const log: (readonly Command[])[] = [];
  let keyframes: World[] = [];
  let input: Input = NO_INPUT;
  let world = cloneWorld(first);
  let clockMs = 0;
  let lastMs: number | undefined;
  let owedSteps = 0;

  function keepKeyframe(): void {
    if (world.tick % KEYFRAME_TICKS === 0)
      keyframes = [...keyframes.slice(1 - MAX_KEYFRAMES), cloneWorld(world)];
  }

  function resume(): LocalMatch {
    const resumed = resumeLocalMatch(mode, world, map, members, (commands) => {
      log.push(commands);
      keepKeyframe();
    });
    resumed.advance(clockMs);
    return resumed;
  }

  let match = resume();
  const testMatch: TestMatch = {
    speed: 1,
    isPaused: false,
    setInput(next) {
      input = next;
      if (!testMatch.isPaused) match.setInput(next);
    },
    stepForward() {
      testMatch.isPaused = true;
      match.setInput(input);
      owedSteps++;
    },
    stepBack() {
      testMatch.isPaused = true;
      log.pop();
      keyframes = keyframes.filter(({ tick }) => tick <= log.length);
      world = cloneWorld(keyframes.at(-1) ?? first);
      for (const commands of log.slice(world.tick)) {
        step(mode.rules, world, commands);
        keepKeyframe();
      }
      match = resume();
    },
    advance(nowMs): Frame {
      const steps = Math.min(1, owedSteps);
      clockMs += testMatch.isPaused
        ? steps * STEP_MS
        : Math.max(0, nowMs - (lastMs ?? nowMs)) * testMatch.speed;
      owedSteps -= steps;
      lastMs = nowMs;
      const frame = match.advance(clockMs);
      // It stays one match through every step back, so the scene and its camera stay too.
      return { ...frame, match: testMatch, ...(testMatch.isPaused && { tick: world.tick, blend: 1 }) };
    },
  };
  return testMatch;
}
