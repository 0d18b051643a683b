// How the editor finds out whether a map plays well: by matches between bots, or with a solver.
import type { Vec2 } from '../math/vec2.ts';
import { all, type Kind } from '../world/entities.ts';
import type { EventSpec } from '../world/schema.ts';
import type { GameEvent, Options, Row, World } from '../world/world.ts';

/** A place that play should reach. */
export interface Goal {
  readonly id: number;
  /** Such as "checkpoint 2". */
  readonly name: string;
  readonly at: Vec2;
}

export interface BotMatches {
  readonly matches: number;
  readonly bots: number;
  readonly options?: Options;
  /** A match is stopped after this long. */
  readonly ticks: number;
  /** Where play is going on now, in the map's tiles. */
  places(world: World): readonly Vec2[];
  /** The event that opens the scoring, and what to call it, such as "hit". */
  readonly score: { readonly event: EventSpec; readonly name: string };
  /** The names of the two teams' sides, such as "the west side". The mode's `teamScores` says which one leads. */
  readonly sides?: readonly [string, string];
  /** What it means for a match to have winners, such as "A bot finished", where a match can end with none. */
  readonly success?: string;
  readonly goals?: {
    readonly event: EventSpec;
    list(world: World): readonly Goal[];
    /** Returns the id of the goal that the event has reached. */
    idOf(event: GameEvent): number;
  };
  /** A sentence that helps to read the report. */
  readonly note?: string;
}

export interface Solution {
  readonly ticks: number;
  /** The way that each player goes, in the map's tiles. */
  readonly routes: readonly (readonly Vec2[])[];
}

export interface Puzzle {
  /** Such as "The cave". */
  readonly name: string;
  /** Yields how much of its search it has used, from 0 to 1. It returns nothing if it gives up. */
  solve(): Generator<number, Solution | undefined>;
}

export type PlaytestPlan = BotMatches | { readonly puzzles: readonly Puzzle[] };

/** The positions of all entities of these kinds. */
export function placesOf(world: World, ...kinds: Kind<Row>[]): Vec2[] {
  return kinds.flatMap((kind) => all(world, kind).flatMap((entity) => kind.pose?.(entity, world) ?? []));
}

export function cornerGoal({ width, height }: World, id: number, at: Vec2): Goal {
  return {
    id,
    at,
    name: `the ${at.y < height / 2 ? 'top' : 'bottom'} ${at.x < width / 2 ? 'left' : 'right'} corner`,
  };
}
