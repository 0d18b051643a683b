import type { LegendEntry } from '../../engine/maps/map.ts';
import { clamp } from '../../engine/math/scalar.ts';
import { addScaled, type Vec2, vec } from '../../engine/math/vec2.ts';
import { all, defineKind, type EntityOf, field, find, only, type Pose } from '../../engine/world/entities.ts';
import { defineEvent } from '../../engine/world/events.ts';
import { Button } from '../../engine/world/input.ts';
import type { World } from '../../engine/world/world.ts';
import type { Board, RuleSet } from '../../physics/grid/board.ts';
import { boardOf, DOWN, LEFT, MARKS, moveAt, RIGHT, RULE_SETS, UP } from '../../physics/grid/board.ts';
import { centreOf, TILES, Tile } from '../../physics/grid/tiles.ts';

/** The characters of Heartlight's level files. */
export const LEGEND: readonly LegendEntry[] = [
  { char: ' ', label: 'Empty', tile: Tile.Empty },
  { char: '.', label: 'Grass', tile: Tile.Grass },
  { char: '#', label: 'Brick', tile: Tile.Brick },
  { char: '=', label: 'Plasma', tile: Tile.Plasma },
  { char: '%', label: 'Metal', tile: Tile.Metal },
  { char: '@', label: 'Rock', tile: Tile.Rock },
  { char: '$', label: 'Heart', tile: Tile.Heart },
  { char: '&', label: 'Bomb', tile: Tile.Bomb },
  { char: '0', label: 'Balloon', tile: Tile.Balloon },
  { char: '<', label: 'Tunnel to the left', tile: Tile.TunnelLeft },
  { char: '>', label: 'Tunnel to the right', tile: Tile.TunnelRight },
  { char: '!', label: 'Door', tile: Tile.Door },
  { char: '*', label: 'Start', tile: Tile.Hero },
];

/** A board in play may also hold blasts. */
export const PLAY_LEGEND = [...LEGEND, { char: 'x', label: 'Blast', tile: Tile.Blast }];

export type CaveStyle = 'campaign' | 'race' | 'together' | 'scramble';

export const MAX_HEROES = 8;
const PACE_TICKS: Record<string, number> = { normal: 7, gentle: 10, brisk: 5 };
const SLOW_FACTOR = 4;

/** A move is an index into this list. 0 stands still. */
export const MOVES: readonly { letter: string; button: number; direction?: Vec2 }[] = [
  { letter: '.', button: 0 },
  { letter: 'L', button: Button.Left, direction: LEFT },
  { letter: 'R', button: Button.Right, direction: RIGHT },
  { letter: 'U', button: Button.Up, direction: UP },
  { letter: 'D', button: Button.Down, direction: DOWN },
];

export const moveOfLetter = (letter: string): number => MOVES.findIndex((move) => move.letter === letter);

/**
 * The world is a stack of equal boards. First come the templates, one for each round, which never change.
 * Then come the caves in play, which are copied from them, so that a client can predict a restart.
 */
export const MATCH = defineKind('match', {
  caveHeight: field.shown(),
  rounds: field.shown(),
  /** 1 for the rule set `columns`, and 0 for `classic`. */
  sweepsByColumns: field.shown(),
  /** From 0. */
  round: field.predicted(),
  /** When the round's countdown ends. */
  startTick: field.predicted(),
  /** When the round was decided, or 0. */
  endTick: field.predicted(),
  paused: field.predicted(),
  slow: field.predicted(),
});

/** A board in play. Its id is its place in the stack, after the templates. */
export const CAVE = defineKind('cave', {
  /** The number of the latest frame of this attempt. */
  frame: field.predicted(),
  frameTick: field.predicted(),
  heartsLeft: field.predicted(),
  /** The frame in which this attempt failed, or 0. */
  failedFrame: field.predicted(),
  /** Whether this attempt was paused or slowed, or had moves taken back. */
  aided: field.predicted(),
});

export const HeroStatus = { Waiting: 0, Playing: 1, Dead: 2, Out: 3 } as const;

/** Its id is its seat. */
export const HERO = defineKind(
  'hero',
  {
    /** The lowest number that was free on joining. It picks a start, or a cave of its own. */
    place: field.predicted(),
    status: field.predicted(),
    statusTick: field.predicted(),
    /** How many times it has entered a cave. */
    life: field.predicted(),
    x: field.predicted(),
    y: field.predicted(),
    /** The move that it tried in the latest frame. */
    move: field.predicted(),
    /** The moves that were tapped and not yet played, as frames.ts queues them. */
    taps: field.predicted(),
    lastTap: field.predicted(),
    hearts: field.predicted(),
    wins: field.predicted(),
  },
  (hero, world): Pose => {
    const cave = caveOf(world, hero);
    const moved = hero.status === HeroStatus.Playing ? moveAt(caveBoard(world, cave), hero) : vec(0, 0);
    const at = addScaled(centreOf(hero), moved, frameFraction(world, cave, world.tick) - 1);
    return { ...at, life: hero.life, owner: hero.id };
  },
);

export type Cave = EntityOf<typeof CAVE>;
export type Hero = EntityOf<typeof HERO>;

/** The keys match what a `CaveFrame` reports. The value of `land` is the tile that landed, and of `knockout` the one that did it. */
export const FRAME_EVENTS = {
  dig: defineEvent('dig', 'predicted'),
  collect: defineEvent('collect', 'predicted'),
  push: defineEvent('push', 'predicted'),
  tunnel: defineEvent('tunnel', 'predicted'),
  land: defineEvent('land', 'predicted'),
  explode: defineEvent('explode', 'predicted'),
  unlock: defineEvent('unlock', 'predicted'),
  exit: defineEvent('exit', 'shown'),
  knockout: defineEvent('knockout', 'shown'),
};

export const EVENTS = {
  ...FRAME_EVENTS,
  enter: defineEvent('enter', 'predicted'),
  sprout: defineEvent('sprout', 'predicted'),
};

/** The state that a law needs to look into a cave. */
export const CAVE_NEEDS = [TILES, MARKS, MATCH, CAVE, HERO];

export const styleOf = (world: World): CaveStyle => world.setup.options.style as CaveStyle;
export const isShared = (style: CaveStyle): boolean => style === 'together' || style === 'scramble';
export const paceOf = (world: World): number => PACE_TICKS[world.setup.options.pace];
export const ruleSetOf = (world: World): RuleSet =>
  RULE_SETS[only(world, MATCH).sweepsByColumns ? 'columns' : 'classic'];

export function ticksPerFrame(world: World): number {
  return paceOf(world) * (only(world, MATCH).slow ? SLOW_FACTOR : 1);
}

/** Returns how far the latest frame's moves have glided at this tick, from 0 to 1. */
export function frameFraction(world: World, cave: { readonly frameTick: number }, tick: number): number {
  return clamp((tick - cave.frameTick + 1) / ticksPerFrame(world), 0, 1);
}

function boardInStack(world: World, place: number): Board {
  const height = only(world, MATCH).caveHeight;
  return boardOf(world, { x: 0, y: place * height, width: world.width, height });
}

export const templateBoard = (world: World): Board => boardInStack(world, only(world, MATCH).round);

export function caveBoard(world: World, cave: { readonly id: number }): Board {
  return boardInStack(world, only(world, MATCH).rounds + cave.id);
}

export function caveIdOf(world: World, hero: { readonly place: number }): number {
  return isShared(styleOf(world)) ? 0 : hero.place;
}

export function caveOf(world: World, hero: { readonly place: number }): Cave {
  return find(world, CAVE, caveIdOf(world, hero)) as Cave;
}

export function heroesIn(world: World, cave: Cave): Hero[] {
  return all(world, HERO).filter((hero) => caveIdOf(world, hero) === cave.id);
}

export function setStatus(world: World, hero: Hero, status: number): void {
  hero.status = status;
  hero.statusTick = world.tick;
}

/** An attempt's time is its frames at the room's pace, so pauses and the countdown are left out. */
export const playedTicks = (world: World, cave: Cave): number => cave.frame * paceOf(world);
