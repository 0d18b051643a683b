import { ARROW } from '../../physics/arrow.ts';
import { BALL, BALL_EVENTS } from '../../physics/ball.ts';
import { MARKS } from '../../physics/board.ts';
import { BODY } from '../../physics/body.ts';
import { BUMP } from '../../physics/body-contact.ts';
import { BODY_LAW } from '../../physics/body-law.ts';
import { BOW, BOW_EVENTS } from '../../physics/bow.ts';
import { FIRE_LAYERS } from '../../physics/field.ts';
import { GNOME } from '../../physics/gnome.ts';
import { ROPE, ROPE_EVENTS, ropeLaw } from '../../physics/rope.ts';
import { TETHER } from '../../physics/tether.ts';
import { WALKER_EVENTS } from '../../physics/walker.ts';
import type { Rules } from '../../world/rules.ts';
import { defineRules } from '../../world/rules.ts';
import { TERRAIN } from '../../world/terrain.ts';
import { TILES } from '../../world/tiles.ts';
import { BALL_LAW } from './balls.ts';
import { BLAZE_LAW } from './blazes.ts';
import { CORNER_LAW } from './corners.ts';
import { COMBUSTION, KINDLING_LAW } from './fire.ts';
import { HALF_TIME_LAW } from './half-time.ts';
import { addPlayer, PLAYER_LAW, ROPE_SPEC, removePlayer } from './players.ts';
import { RUBBLE_LAW } from './rubble.ts';
import { SCORING_LAW } from './scoring.ts';
import {
  BLAZE,
  CORNER,
  CORNERS_EVENTS,
  PLANNED_TERRAIN,
  PLANNED_TILES,
  PLAYER,
  SITE,
  TEAM,
} from './state.ts';
import { ARROW_LAW } from './volleys.ts';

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
