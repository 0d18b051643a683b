// Turns what a host, a request or a command line asks for into a mode, a map and a full set of options.
import type { GameMap } from '../../shared/engine/maps/map.ts';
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
import { policyFor, type WorldPolicy } from './policy.ts';

export interface MatchRequest {
  readonly mode?: string;
  readonly map?: string;
  readonly options?: Options;
}

const UPLOAD_ID = /^[0-9a-f]{24}$/;

type MapEntry = BuiltInMap & { readonly upload?: GameMap };

/** What is to be played. */
export interface MatchConfig {
  readonly mode: Mode;
  readonly map: MapEntry & { readonly author: string };
  readonly options: Options;
  /** The policy that its world will have. */
  readonly policy: WorldPolicy;
}

export interface MapCatalogue {
  /** The first is the default. */
  readonly modes: readonly Mode[];
  /** Finds an uploaded map. With `mustWait` it waits its turn however long the queue is. */
  findMap(id: string, mustWait?: boolean): Promise<GameMap | undefined>;
}

function findMapEntry(mode: Mode, id: string, upload: GameMap | undefined): MapEntry {
  const builtIn = builtInMap(mode, id);
  if (builtIn) return builtIn;
  if (!upload) {
    const ids = mode.maps.map((map) => map.id).join(', ');
    throw new BadInput(`${mode.title} has no map "${id}". It has: ${ids}.`);
  }
  if (upload.mode !== mode.rules.name)
    throw new BadInput(`The map "${upload.name}" is for ${upload.mode}, not ${mode.rules.name}.`);
  const requires = mode.customMaps?.requirementsOf?.(upload);
  return { id, name: upload.name, upload, size: upload, requires, make: () => upload };
}

/** What the request leaves open stays as it was, as far as it suits the rest. An uploaded map sets the mode. */
export async function resolveConfig(
  { modes, findMap }: MapCatalogue,
  request: MatchRequest,
  players?: number,
  previous?: MatchConfig,
): Promise<MatchConfig> {
  const { mode: name, options: asked = {} } = request;
  const assumed = name === undefined ? (previous?.mode ?? modes[0]) : requireMode(modes, name);
  const mapId = request.map ?? (previous?.mode === assumed ? previous.map.id : undefined);
  const upload = mapId === undefined || builtInMap(assumed, mapId) ? undefined : await findMap(mapId);
  // A link to a map names no mode, and its id may have been cut short.
  const isLink = (name === undefined && !previous) || UPLOAD_ID.test(mapId ?? '');
  if (isLink && mapId !== undefined && !upload && !modes.some((each) => builtInMap(each, mapId)))
    throw new BadInput(
      'This server does not have that map. It may have been removed, or published on another server.',
    );
  const mode = upload && name === undefined ? requireMode(modes, upload.mode) : assumed;
  const kept = previous?.mode === mode ? previous : undefined;
  const named = mapId === undefined ? undefined : findMapEntry(mode, mapId, upload);
  const chosen = request.map !== undefined || suits(named?.requires, asked) ? named : undefined;

  const keptOptions = Object.entries(kept?.options ?? {}).filter(([key, value]) =>
    suits(chosen?.requires, { [key]: value }),
  );
  const wanted = { ...Object.fromEntries(keptOptions), ...asked };
  const options = completeOptions(mode, wanted, players, chosen?.requires);
  const map: MapEntry = chosen ?? defaultMap(mode, options);
  return { mode, map: { ...map, author: map.upload?.author ?? '' }, options, policy: policyFor(map.size) };
}

export function checkPlayerCount({ mode, options }: MatchConfig, players: number): void {
  const { max } = seatRange(mode, options);
  if (players > max)
    throw new BadInput(`${mode.title} with these options has at most ${max} seats, not ${players}.`);
}

export function setupOf({ mode, map, options }: MatchConfig, seed: number): Setup {
  return { mode: mode.rules.name, map: map.id, seed, options };
}

export async function buildWorld(config: MatchConfig, setup: Setup, seats: number[]): Promise<World> {
  return createMatchWorld(config.mode, setup, config.map.make(setup.seed), seats);
}
