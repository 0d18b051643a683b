import { all, SEAT } from '../../engine/world/entities.ts';
import { emit } from '../../engine/world/events.ts';
import { defineLaw, defineRules, type Rules } from '../../engine/world/rules.ts';
import { layerOf } from '../../engine/world/world.ts';
import { ropeLaw } from '../../physics/bodies/rope.ts';
import { BODY_LAW } from '../../physics/bodies/solver.ts';
import { migrateFire } from '../../physics/fire/migrate.ts';
import { removeArrows } from '../../physics/gnomes/arrow.ts';
import { MARKS } from '../../physics/grid/board.ts';
import { TILES } from '../../physics/grid/tiles.ts';
import { TERRAIN } from '../../physics/terrain/mask.ts';
import { resetLayer } from './arena.ts';
import { ARROW_LAW } from './arrows.ts';
import { BALL_LAW, serve } from './balls.ts';
import { CORNER_LAW, lightCorners } from './corners.ts';
import { BLAZE_LAW, COMBUSTION, KINDLING_LAW } from './fire.ts';
import { addPlayer, PLAYER_LAW, ROPE_SPEC, removeGnome, removePlayer, spawnPlayer } from './players.ts';
import { RUBBLE_LAW } from './rubble.ts';
import { SCORING_LAW } from './scoring.ts';
import {
  CORNERED,
  HALF_TIME,
  HEART_TAKEN,
  halfTime,
  PLANNED_TERRAIN,
  PLANNED_TILES,
  RELIT,
} from './state.ts';

const NEEDS = [...PLAYER_LAW.needs, ...BALL_LAW.needs, PLANNED_TILES, PLANNED_TERRAIN, RELIT, HALF_TIME];

/** The ball escapes to the right and rocks roll to the left, so each team plays a fresh arena from each side. */
const HALF_TIME_LAW = defineLaw('halfTime', 'predicted', NEEDS, (world, random) => {
  if (world.tick !== halfTime(world)) return;
  emit(world, HALF_TIME, { x: world.width / 2, y: world.height / 2 });
  resetLayer(layerOf(world, TILES), layerOf(world, PLANNED_TILES));
  resetLayer(layerOf(world, TERRAIN), layerOf(world, PLANNED_TERRAIN));
  resetLayer(layerOf(world, MARKS));
  lightCorners(world);
  removeArrows(world, () => true);
  for (const seat of all(world, SEAT)) {
    removeGnome(world, seat.id);
    spawnPlayer(world, seat);
  }
  serve(world, 0, random);
});

export const RULES: Rules = defineRules({
  name: 'corners',
  version: 4,
  clientVersion: 3,
  hasSteppedAim: true,
  order: {
    layers: `tiles marks terrain plannedTiles plannedTerrain
      heat air burntSteps wetness wake flames glow`.split(/\s+/),
    kinds: 'gnome player bow rope arrow ball body tether corner site blaze team'.split(' '),
    events: `jumped landed drew shot ropeThrown ropeCaught ropeReleased bounce touch push jam bump
      cornered relit dropped served halfTime heartTaken knocked felled arrived stuck parried arrowLit
      fetched thud crumbled exploded scored knockout caughtFire`.split(/\s+/),
  },
  laws: [
    HALF_TIME_LAW,
    ropeLaw(ROPE_SPEC),
    PLAYER_LAW,
    BODY_LAW,
    ARROW_LAW,
    BALL_LAW,
    CORNER_LAW,
    RUBBLE_LAW,
    BLAZE_LAW,
    KINDLING_LAW,
    COMBUSTION.law,
    SCORING_LAW,
  ],
  awaited: [CORNERED, HEART_TAKEN],
  join: addPlayer,
  leave: removePlayer,
  migrate: migrateFire,
});
