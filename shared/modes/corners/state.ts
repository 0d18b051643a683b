import { contains, type Rect, type Vec2, vec } from '../../engine/math/vec2.ts';
import { all, defineKind, type EntityOf, field, find } from '../../engine/world/entities.ts';
import { defineEvent } from '../../engine/world/events.ts';
import { defineLayer } from '../../engine/world/layer.ts';
import type { World } from '../../engine/world/world.ts';
import { TERRAIN } from '../../physics/terrain/mask.ts';
import { CORNER_SIDE_TILES, MATCH_TICKS } from './tuning.ts';

/** These two layers hold the arena as it was built, from which half-time restores it. */
export const PLANNED_TILES = defineLayer('plannedTiles', 'shown');
export const PLANNED_TERRAIN = defineLayer('plannedTerrain', 'shown', {
  type: TERRAIN.type,
  valuesPerCell: TERRAIN.valuesPerCell,
});

/** Its id is its seat. It outlives its gnome, which is gone while knocked out. */
export const PLAYER = defineKind('player', {
  backAt: field.predicted(),
  safeUntil: field.predicted(),
  blockBackAt: field.predicted(),
});

/** Its id is its team. A team keeps its own hearts, so that they stay when a player leaves. */
export const TEAM = defineKind('team', { hearts: field.shown() });

/** Its position is its top left cell. */
export const CORNER = defineKind('corner', {
  x: field.shown(),
  y: field.shown(),
  /** 0 while it is lit. */
  takenAt: field.predicted(),
  takenBy: field.predicted(),
});

export const SiteRole = { WestStart: 0, EastStart: 1, Serve: 2, Torch: 3 } as const;

/** A cell to which the map gives a role. */
export const SITE = defineKind('site', { x: field.shown(), y: field.shown(), role: field.shown() });

/**
 * A burning cell, whose index is its id. Only the authority knows how a fire will go, so it announces each
 * cell's start and end a moment ahead, and the predicted laws go by these.
 */
export const BLAZE = defineKind('blaze', { hotAt: field.shown(), spentAt: field.shown() });

export type ArenaCorner = EntityOf<typeof CORNER>;

export const KnockoutCause = { Rock: 0, Blast: 1, FireArrow: 2, Crushed: 3 } as const;
export type KnockoutCause = (typeof KnockoutCause)[keyof typeof KnockoutCause];

export const KnockbackCause = { Arrow: 0, Ball: 1, Flame: 2, Blast: 3 } as const;

const predicted = (name: string): ReturnType<typeof defineEvent> => defineEvent(name, 'predicted');

/** The subject is the corner, and the seat the ball's owner. */
export const CORNERED = predicted('cornered');
export const RELIT = predicted('relit');
export const DROPPED = predicted('dropped');
export const SERVED = predicted('served');
export const HALF_TIME = predicted('halfTime');
export const HEART_TAKEN = predicted('heartTaken');
/** The subject is the gnome, the seat whoever did it, and the value a KnockbackCause. */
export const KNOCKED = predicted('knocked');
/** The subject is the gnome, the seat whoever did it, and the value a KnockoutCause. */
export const FELLED = predicted('felled');
export const ARRIVED = predicted('arrived');
/** An arrow has hit the ground or a body. The value is 1 if it was burning, and the place is inside what it hit. */
export const STUCK = predicted('stuck');
export const PARRIED = predicted('parried');
export const ARROW_LIT = predicted('arrowLit');
export const FETCHED = predicted('fetched');
/** Something has landed. The value is its Tile. */
export const THUD = predicted('thud');
/** The value is the Tile that is gone. */
export const CRUMBLED = predicted('crumbled');
export const EXPLODED = predicted('exploded');
/** The value is the hearts. */
export const SCORED = defineEvent('scored', 'shown');
/** Repeats FELLED once the authority has confirmed it. */
export const KNOCKOUT = defineEvent('knockout', 'shown');
export const CAUGHT_FIRE = defineEvent('caughtFire', 'shown');

export const sitesOf = (world: World, role: number): Vec2[] =>
  all(world, SITE).filter((site) => site.role === role);

export function isSafe(world: World, seat: number): boolean {
  return world.tick < (find(world, PLAYER, seat)?.safeUntil ?? 0);
}

export const isLit = (corner: ArenaCorner): boolean => corner.takenAt === 0;

export function cornerArea({ x, y }: Vec2): Rect {
  return { x, y, width: CORNER_SIDE_TILES, height: CORNER_SIDE_TILES };
}

export function middleOf({ x, y }: ArenaCorner): Vec2 {
  return vec(x + CORNER_SIDE_TILES / 2, y + CORNER_SIDE_TILES / 2);
}

export function cornerAt(world: World, cell: Vec2): ArenaCorner | undefined {
  if (cell.x >= CORNER_SIDE_TILES && cell.x < world.width - CORNER_SIDE_TILES) return undefined;
  return all(world, CORNER).find((corner) => contains(cornerArea(corner), cell));
}

export const fullTime = (world: World): number => MATCH_TICKS[world.setup.options.length];
export const halfTime = (world: World): number => fullTime(world) / 2;
/** It is negative in overtime. */
export const ticksLeft = (world: World): number => fullTime(world) - world.tick;
