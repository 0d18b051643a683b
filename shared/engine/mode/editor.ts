// What an editor needs to know of a mode, beyond its palette and its checks.

import type { GameMap, Size, Thing } from '../maps/map.ts';
import { type Vec2, vec } from '../math/vec2.ts';
import type { World } from '../world/world.ts';
import type { PlaytestPlan } from './playtest.ts';

/** The editor puts a thing here to keep it out of sight. */
export const OFFSCREEN = vec(-2000, 0);

export interface SettingSpec {
  readonly key: string;
  readonly label: string;
  readonly choices: readonly { readonly value: string; readonly label: string; readonly hint?: string }[];
}

interface ValueSpec {
  readonly key: string;
  readonly label: string;
  readonly min: number;
  readonly max: number;
  readonly step: number;
  /** What a thing without this value has. */
  readonly usual: number;
  /** How mirroring the map changes it: an angle in degrees is reflected, and a spin is reversed. */
  readonly sense?: 'angle' | 'spin';
}

export interface ThingSpec {
  /** About how far it reaches, in tiles. The default is 1. */
  readonly reach?: number;
  /** A thing that the view does not draw is marked with this team's flag, or with a neutral one for 0. */
  readonly flag?: number;
  /** If set, the order of the things of this kind matters. */
  readonly isOrdered?: boolean;
  readonly values?: readonly ValueSpec[];
}

/** What happens on a map if nobody interferes. All in the map's tiles. */
export interface MapForecast {
  readonly paths?: readonly (readonly Vec2[])[];
  /** Where loose tiles come to rest. */
  readonly settled?: readonly { readonly cell: Vec2; readonly tile: number }[];
  /** The cells where something blows up, or a player is crushed. */
  readonly hazards?: readonly Vec2[];
}

export interface PreviewWorld {
  readonly world: World;
  /** Where the map's top left lies in the world. */
  readonly origin: Vec2;
}

/** The mode's `build`, with a fixed seed and the default options unless others are given. */
export type BuildWorld = (map: GameMap, options?: Readonly<Record<string, string>>) => World;

export interface EditorSpec {
  /** What a new map holds. It has no problems, so it can be played at once. */
  starter(): Size & Partial<GameMap>;
  /** A map's settings. The first choice is the default. */
  readonly settings?: readonly SettingSpec[];
  /** By kind. */
  readonly things?: Readonly<Record<string, ThingSpec>>;
  /** Characters or kinds that swap when left and right do. */
  readonly opposites?: readonly (readonly [string, string])[];
  /** Characters of which a map has one, so that painting one moves it. */
  readonly singles?: readonly string[];
  /** Kinds without which a map cannot be built or drawn. The editor adds a missing one out of sight. */
  readonly requiredThings?: readonly string[];
  /** Returns a world that the view can draw, whatever problems the map has. The default is the mode's `build`. */
  preview?(map: GameMap, build: BuildWorld): PreviewWorld;
  /** It is called only for a map with no problems. */
  forecast?(map: GameMap, build: BuildWorld): MapForecast;
  /** Says how to find out whether a map plays well. It is called only for a map with no problems. */
  playtest?(map: GameMap): PlaytestPlan;
  /** Writes into a map what `build` would generate for it, so that this can be edited. */
  materialize?(map: GameMap, build: BuildWorld): GameMap;
}

export function rowsOf({ width, height }: Size, charAt: (x: number, y: number) => string): string[] {
  return Array.from({ length: height }, (_row, y) =>
    Array.from({ length: width }, (_cell, x) => charAt(x, y)).join(''),
  );
}

export const thingAt = (kind: string, x: number, y: number): Thing => ({ kind, x, y });
