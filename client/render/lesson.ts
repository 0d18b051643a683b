// A lesson is a list of steps that are played in the page, on a mode's real rules and scene.
import type { GameMap } from '../../shared/engine/maps/map.ts';
import type { Vec2 } from '../../shared/engine/math/vec2.ts';
import { createMatchWorld } from '../../shared/engine/mode/match.ts';
import type { Bot, Mode } from '../../shared/engine/mode/mode.ts';
import { completeOptions } from '../../shared/engine/mode/options.ts';
import { all, SEAT } from '../../shared/engine/world/entities.ts';
import { NO_INPUT } from '../../shared/engine/world/input.ts';
import { seconds } from '../../shared/engine/world/units.ts';
import { cloneWorld, type Options, type World } from '../../shared/engine/world/world.ts';
import type { DeviceKind } from '../input/devices.ts';
import { localMember } from './frame.ts';
import { type LocalMatch, resumeLocalMatch } from './local-match.ts';

/** The player's seat in every lesson. */
export const LEARNER = 0;

/** The world goes on for this long after a step has ended, so that the player sees what they did. */
const DONE_TICKS = seconds(1);
const FAILED_TICKS = seconds(2);

export interface Lesson {
  /** Its `outcome` is never asked, so a lesson's world can have one player and no clock. */
  readonly mode: Mode;
  readonly steps: readonly LessonStep[];
}

/** `start` is a copy of the world as the step began. */
export interface LessonStep {
  /** One short line that says what to do. It names no key, since `controls` does that. */
  readonly text: string | ((world: World, device: DeviceKind) => string);
  /** The labels of the view's controls that it needs. Their keys on the device in use stand before the text. */
  readonly controls?: readonly string[];
  /** Without it, the step goes on in the world of the step before. See `lessonWorld`. */
  createWorld?(): World;
  /** Changes the world as the step begins. */
  prepare?(world: World): void;
  /** Changes the world after each tick, such as to keep the clock full. */
  afterTick?(world: World, start: World): void;
  /** Plays another seat. Without it, they stand still. */
  createBot?(seat: number, world: World): Bot;
  /** The place to mark, in tiles. The page points to it while it is off the screen. */
  goal?(world: World): (Vec2 & { readonly radius?: number }) | undefined;
  /** It is asked after each tick, so `world.events` holds every event once. */
  isDone(world: World, start: World): boolean;
  /** Returns a line that says what went wrong, after which the step begins again. */
  failure?(world: World, start: World): string | false | undefined;
  /** The mode's HUD is hidden unless this is set. */
  readonly showsHud?: boolean;
}

interface LessonSetup {
  readonly options?: Options;
  /** How many seats are taken. */
  readonly seats?: number;
  readonly teams?: readonly number[];
  readonly seed?: number;
  /** Only a view that looks a map up by its id needs this. */
  readonly mapId?: string;
}

/** The seed is fixed, so a step is the same for everyone. */
export function lessonWorld(mode: Mode, map: GameMap, setup: LessonSetup = {}): World {
  const { seats = 1, teams, seed = 1, mapId = 'lesson' } = setup;
  const options = completeOptions(mode, setup.options ?? {}, seats);
  const taken = [...Array(seats).keys()];
  return createMatchWorld(mode, { mode: mode.rules.name, map: mapId, seed, options }, map, taken, teams);
}

export interface LessonRun extends LocalMatch {
  readonly lesson: Lesson;
  /** The index of the current step. */
  index: number;
  /** It is set from the end of a step until the next begins. */
  ending?: { readonly failure?: string; readonly untilTick: number };
  isFinished: boolean;
  isPaused: boolean;
  restartStep(): void;
}

export function startLesson(lesson: Lesson): LessonRun {
  let input = NO_INPUT;
  let clockMs = 0;
  let lastMs: number | undefined;
  let start: World;
  let world: World;
  let match: LocalMatch;
  /** It stays the same while steps share a world, and so do the scene and its camera. */
  let identity = {};

  function judge(): void {
    const step = lesson.steps[run.index];
    step.afterTick?.(world, start);
    if (run.ending) return;
    if (step.isDone(world, start)) run.ending = { untilTick: world.tick + DONE_TICKS };
    const failure = !run.ending && step.failure?.(world, start);
    if (failure) run.ending = { failure, untilTick: world.tick + FAILED_TICKS };
  }

  function playStep(): void {
    const { createBot } = lesson.steps[run.index];
    world = cloneWorld(start);
    run.ending = undefined;
    const create = (seat: number): Bot => createBot?.(seat, world) ?? (() => NO_INPUT);
    const mode = { ...lesson.mode, outcome: () => null, bots: { create, quickCount: 0 } };
    const members = all(world, SEAT).map(({ id: seat }) =>
      localMember(seat === LEARNER ? { seat, name: 'You', bot: 0 } : { seat, name: 'Bot', bot: 1 }),
    );
    match = resumeLocalMatch(mode, world, { name: 'Lesson', author: '' }, members, judge);
    match.advance(clockMs);
    match.setInput(input);
  }

  function beginStep(index: number): void {
    const { createWorld, prepare } = lesson.steps[index];
    if (!createWorld && index === 0) throw new Error('The first step of a lesson needs `createWorld`.');
    if (createWorld) identity = {};
    run.index = index;
    start = createWorld?.() ?? world;
    prepare?.(start);
    playStep();
  }

  function moveOn(): void {
    if (run.ending?.failure) run.restartStep();
    else if (run.index + 1 < lesson.steps.length) beginStep(run.index + 1);
    else run.isFinished = true;
  }

  const run: LessonRun = {
    lesson,
    index: 0,
    isFinished: false,
    isPaused: false,
    restartStep() {
      identity = {};
      playStep();
    },
    setInput(next) {
      input = next;
      match.setInput(next);
    },
    advance(nowMs) {
      if (run.ending && world.tick >= run.ending.untilTick) moveOn();
      if (!run.isPaused && !run.isFinished) clockMs += Math.max(0, nowMs - (lastMs ?? nowMs));
      lastMs = nowMs;
      return { ...match.advance(clockMs), match: identity };
    },
  };
  beginStep(0);
  return run;
}
