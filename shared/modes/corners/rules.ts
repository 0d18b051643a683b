import { ARROW } from '../../physics/arrow.ts';
import { BALL, BALL_EVENTS } from '../../physics/ball.ts';
import { MARKS } from '../../physics/board.ts';
import { BODY } from '../../physics/body.ts';
import { BUMP } from '../../physics/body-contact.ts';
import { BODY_LAW } from '../../physics/body-law.ts';
import { BOW, BOW_EVENTS } from '../../physics/bow.ts';
import { TETHER } from '../../physics/bungee.ts';
import { FIRE_LAYERS } from '../../physics/field.ts';
import { GNOME } from '../../physics/gnome.ts';
import { ROPE, ROPE_EVENTS, ropeLaw } from '../../physics/rope.ts';
import { WALKER_EVENTS } from '../../physics/walker.ts';
import { all, remove, SEAT } from '../../world/entities.ts';
import { emit } from '../../world/events.ts';
import { type Layer, setCell } from '../../world/layer.ts';
import { defineLaw, defineRules, type Rules } from '../../world/rules.ts';
import { TERRAIN } from '../../world/terrain.ts';
import { TILES } from '../../world/tiles.ts';
import { layerOf, type World } from '../../world/world.ts';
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
import { ARROW_LAW } from './volleys.ts';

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
