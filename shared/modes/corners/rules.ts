import { all, remove, SEAT } from '../../engine/world/entities.ts';
import { emit } from '../../engine/world/events.ts';
import { type Layer, setCell } from '../../engine/world/layer.ts';
import { defineLaw, defineRules, type Rules } from '../../engine/world/rules.ts';
import { layerOf, type World } from '../../engine/world/world.ts';
import { BODY } from '../../physics/bodies/body.ts';
import { TETHER } from '../../physics/bodies/bungee.ts';
import { BUMP } from '../../physics/bodies/contacts.ts';
import { ROPE, ROPE_EVENTS, ropeLaw } from '../../physics/bodies/rope.ts';
import { BODY_LAW } from '../../physics/bodies/solver.ts';
import { FIRE_LAYERS } from '../../physics/fire/state.ts';
import { ARROW } from '../../physics/gnomes/arrow.ts';
import { BOW, BOW_EVENTS } from '../../physics/gnomes/bow.ts';
import { GNOME } from '../../physics/gnomes/gnome.ts';
import { WALKER_EVENTS } from '../../physics/gnomes/walking.ts';
import { BALL, BALL_EVENTS } from '../../physics/grid/ball.ts';
import { MARKS } from '../../physics/grid/board.ts';
import { TILES } from '../../physics/grid/tiles.ts';
import { TERRAIN } from '../../physics/terrain/mask.ts';
import { ARROW_LAW } from './arrows.ts';
import { BALL_LAW, serve } from './balls.ts';
import { CORNER_LAW, lightCorners } from './corners.ts';
import { BLAZE_LAW, COMBUSTION, KINDLING_LAW } from './fire.ts';
import { addPlayer, PLAYER_LAW, ROPE_SPEC, removeGnome, removePlayer, spawnPlayer } from './players.ts';
import { RUBBLE_LAW } from './rubble.ts';
import { SCORING_LAW } from './scoring.ts';
import {
  BLAZE,
  CORNER,
  CORNERS_EVENTS,
  HALF_TIME,
  halfTime,
  PLANNED_TERRAIN,
  PLANNED_TILES,
  PLAYER,
  SITE,
  TEAM,
} from './state.ts';

function restore(layer: Layer, plan?: Layer): void {
  for (let index = 0; index < layer.cells.length; index++) setCell(layer, index, plan?.cells[index] ?? 0);
}

function restoreArena(world: World): void {
  restore(layerOf(world, TILES), layerOf(world, PLANNED_TILES));
  restore(layerOf(world, TERRAIN), layerOf(world, PLANNED_TERRAIN));
  restore(layerOf(world, MARKS));
}

/** The ball escapes to the right and rocks roll to the left, so each team plays a fresh arena from each side. */
export const HALF_TIME_LAW = defineLaw('halfTime', 'predicted', [], (world, random) => {
  if (world.tick !== halfTime(world)) return;
  emit(world, HALF_TIME, { x: world.width / 2, y: world.height / 2 });
  restoreArena(world);
  lightCorners(world);
  for (const { id } of all(world, ARROW).slice()) remove(world, ARROW, id);
  for (const seat of all(world, SEAT)) {
    removeGnome(world, seat.id);
    spawnPlayer(world, seat);
  }
  serve(world, 0, random);
});

export const RULES: Rules = defineRules({
  name: 'corners',
  version: 1,
  needs: [
    TILES,
    MARKS,
    TERRAIN,
    PLANNED_TILES,
    PLANNED_TERRAIN,
    ...FIRE_LAYERS,
    GNOME,
    PLAYER,
    BOW,
    ROPE,
    ARROW,
    BALL,
    BODY,
    TETHER,
    CORNER,
    SITE,
    BLAZE,
    TEAM,
    ...WALKER_EVENTS,
    ...BOW_EVENTS,
    ...ROPE_EVENTS,
    ...BALL_EVENTS,
    BUMP,
    ...CORNERS_EVENTS,
  ],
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
  join: addPlayer,
  leave: removePlayer,
});
