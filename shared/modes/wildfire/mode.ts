import type { GameMap, MapProblem } from '../../maps/map.ts';
import { all, only, spawn } from '../../world/entities.ts';
import { MAX_SEATS, SEAT } from '../../world/seats.ts';
import { layerOf, type Setup, type World } from '../../world/world.ts';
import { emptyWorld } from '../match.ts';
import type { BuiltInMap, Mode, Outcome } from '../mode.ts';
import { createBot } from './bot/bot.ts';
import { EDITOR } from './drafting.ts';
import { buildDrawnMap, checkDrawnMap, PALETTE } from './drawn-map.ts';
import { generate, MIN_GENERATED_TILES } from './generate/generate.ts';
import { FLOOR, isGreen } from './land.ts';
import { seasonTicks } from './lightning.ts';
import { MAX_SIDE_TILES, updateMinimap } from './minimap.ts';
import { RULES } from './rules.ts';
import { isSandbox, SEASON } from './season.ts';
import { HOUSE, standingHouses } from './villages.ts';

/** The least share of the houses that earns each title. Below half, the crew has lost. */
const VERDICTS = [
  { fraction: 1, title: 'Not a roof lost!' },
  { fraction: 0.8, title: 'The villages are saved!' },
  { fraction: 0.5, title: 'Singed, but standing' },
];

function generatedMap(id: string, name: string, side: number): BuiltInMap {
  const map = { mode: RULES.name, name, author: 'Tumbledown', width: side, height: side };
  return {
    id,
    name,
    size: { width: side, height: side },
    make: () => ({ ...map, rows: [], things: [], settings: { generator: 'country' } }),
  };
}

function checkMap(map: GameMap): MapProblem[] {
  if (Math.max(map.width, map.height) > MAX_SIDE_TILES) {
    return [{ message: `A Wildfire map is at most ${MAX_SIDE_TILES} tiles each way.` }];
  }
  if (map.rows.length > 0) return checkDrawnMap(map);
  if (map.settings.generator !== 'country') {
    return [{ message: 'A map with no rows needs the setting "generator": "country".' }];
  }
  const fits = Math.min(map.width, map.height) >= MIN_GENERATED_TILES;
  return fits ? [] : [{ message: `A generated map is at least ${MIN_GENERATED_TILES} tiles each way.` }];
}

function build(setup: Setup, map: GameMap): World {
  const world = emptyWorld(RULES, setup, map);
  const season = spawn(world, SEASON, { surfaceRows: map.height, greenPercent: 100 });
  if (map.rows.length > 0) buildDrawnMap(world, map);
  else generate(world);
  const floor = layerOf(world, FLOOR).cells;
  for (let index = 0; index < floor.length; index++) if (isGreen(floor[index])) season.greenAtStart++;
  season.endsAt = isSandbox(world) ? 0 : seasonTicks(world);
  updateMinimap(world, { left: 0, top: 0, right: world.width, bottom: world.height });
  return world;
}

function outcome(world: World): Outcome | null {
  const { endsAt, creatures, creaturesAtStart, greenPercent } = only(world, SEASON);
  if (endsAt === 0) return null;
  const [saved, houses] = [standingHouses(world).length, all(world, HOUSE).length];
  if (world.tick < endsAt && saved > 0) return null;
  const verdict = VERDICTS.find(({ fraction }) => saved >= fraction * houses);
  return {
    winners: verdict ? all(world, SEAT).map(({ id }) => id) : [],
    title: verdict?.title ?? 'The fire has won',
    detail: `Saved: ${saved} of ${houses} houses, ${creatures} of ${creaturesAtStart} creatures and ${greenPercent}% of the land.`,
  };
}

export const WILDFIRE: Mode = {
  rules: RULES,
  title: 'Wildfire',
  blurb: 'Dig, douse and backburn together, and keep the villages standing until the rain comes.',
  seats: { min: 1, max: MAX_SEATS },
  options: [
    {
      key: 'play',
      label: 'Play',
      choices: [
        { value: 'storm', label: 'Storm', hint: 'Lightning starts fires. Save what you can.' },
        { value: 'sandbox', label: 'Sandbox', hint: 'No clock and no harm. Set anything alight and watch.' },
      ],
    },
  ],
  maps: [
    generatedMap('valley', 'Valley', MIN_GENERATED_TILES),
    generatedMap('continent', 'Continent', MAX_SIDE_TILES),
  ],
  bots: { create: createBot, quickCount: 3 },
  cup: [{ options: { play: 'storm' } }],
  customMaps: { palette: PALETTE, check: checkMap },
  editor: EDITOR,
  build,
  outcome,
};
