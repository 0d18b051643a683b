// Turns what a host, a request or a command line asks for into a mode, a map and a full set of options.

import { type GameMap, isVast } from '../../shared/engine/maps/map.ts';
import { createMatchWorld } from '../../shared/engine/mode/match.ts';
import { type BuiltInMap, type Mode, requireMode } from '../../shared/engine/mode/mode.ts';
import {
  builtInMap,
  completeOptions,
  defaultMap,
  seatRange,
  suits,
} from '../../shared/engine/mode/options.ts';
import { BadInput } from '../../shared/engine/world/bad-input.ts';
import type { Options, Setup, World } from '../../shared/engine/world/world.ts';
import type { RoomServices } from '../rooms/registry.ts';

export interface MatchRequest {
  readonly mode?: string;
  readonly map?: string;
  readonly options?: Options;
}

type MapEntry = BuiltInMap & { readonly upload?: GameMap };

function uploadEntry(mode: Mode, id: string, map: GameMap): MapEntry {
  const requires = mode.customMaps?.requirementsOf?.(map);
  return { id, name: map.name, upload: map, size: map, requires, make: () => map };
}

function findMapEntry(mode: Mode, id: string, upload: GameMap | undefined): MapEntry {
  const builtIn = builtInMap(mode, id);
  if (builtIn) return builtIn;
  if (upload?.mode === mode.rules.name) return uploadEntry(mode, id, upload);
  if (upload) throw new BadInput(`The map "${upload.name}" is for ${upload.mode}, not ${mode.rules.name}.`);
  throw new BadInput(
    `${mode.title} has no map "${id}". It has: ${mode.maps.map((map) => map.id).join(', ')}.`,
  );
}

/** What the wish leaves open stays as it was, as far as it suits what the wish names. An upload brings its mode. */
export async function resolveConfig(
  { modes, findMap }: Pick<RoomServices, 'modes' | 'findMap'>,
  wish: MatchRequest,
  players?: number,
  previous?: MatchConfig,
): Promise<MatchConfig> {
  const assumed = wish.mode === undefined ? (previous?.mode ?? modes[0]) : requireMode(modes, wish.mode);
  const mapId = wish.map ?? (previous?.mode === assumed ? previous.map.id : undefined);
  const upload = mapId === undefined || builtInMap(assumed, mapId) ? undefined : await findMap(mapId);
  const mode = upload && wish.mode === undefined ? requireMode(modes, upload.mode) : assumed;
  const kept = previous?.mode === mode ? previous : undefined;
  const named = mapId === undefined ? undefined : findMapEntry(mode, mapId, upload);
  const listing = wish.map !== undefined || suits(named?.requires, wish.options ?? {}) ? named : undefined;

  const keptOptions = Object.entries(kept?.options ?? {}).filter(([key, value]) =>
    suits(listing?.requires, { [key]: value }),
  );
  const options = completeOptions(
    mode,
    { ...Object.fromEntries(keptOptions), ...wish.options },
    players,
    listing?.requires,
  );
  const map: MapEntry = listing ?? defaultMap(mode, options);
  return {
    mode,
    map: { ...map, author: map.upload?.author ?? '', isVast: !!map.size && isVast(map.size) },
    options,
  };
}

export function checkPlayerCount({ mode, options }: MatchConfig, players: number): void {
  const { max } = seatRange(mode, options);
  if (players > max)
    throw new BadInput(`${mode.title} with these options has at most ${max} seats, not ${players}.`);
}

export function setupOf({ mode, map, options }: MatchConfig, seed: number): Setup {
  return { mode: mode.rules.name, map: map.id, seed, options };
}

export async function buildWorld(
  config: MatchConfig,
  setup: Setup,
  seats: readonly number[],
): Promise<World> {
  return createMatchWorld(config.mode, setup, config.map.make(setup.seed), seats);
}

/** What a room is set to play. */
export interface MatchConfig {
  readonly mode: Mode;
  readonly map: {
    readonly id: string;
    readonly name: string;
    readonly author: string;
    readonly isVast: boolean;
    readonly upload?: GameMap;
    make(seed: number): GameMap;
  };
  readonly options: Options;
}
