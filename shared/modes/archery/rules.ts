import { ARROW } from '../../physics/arrow.ts';
import { BODY } from '../../physics/body.ts';
import { BUMP } from '../../physics/body-contact.ts';
import { BODY_LAW } from '../../physics/body-law.ts';
import { BOW, BOW_EVENTS } from '../../physics/bow.ts';
import { GNOME } from '../../physics/gnome.ts';
import { LANTERN, LANTERN_LAW } from '../../physics/lantern.ts';
import { TETHER } from '../../physics/tether.ts';
import { WALKER_EVENTS } from '../../physics/walker.ts';
import type { Rules } from '../../world/rules.ts';
import { defineRules } from '../../world/rules.ts';
import { TERRAIN } from '../../world/terrain.ts';
import { ARCHER_LAW, addArcher, removeArcher } from './archers.ts';
import { RETURN_LAW } from './obstacles.ts';
import { raiseGoal, SCORING_LAW } from './scoring.ts';
import {
  ARCHER,
  BURST,
  FELL,
  FORFEITED,
  PERCH,
  SCORED,
  SNUFFED,
  START,
  STRUCK,
  STUCK,
  TRIBE,
  WICK,
} from './state.ts';
import { ARROW_LAW } from './volleys.ts';

export const RULES: Rules = defineRules({
  name: 'archery',
  version: 1,
  needs: [
    TERRAIN,
    GNOME,
    BOW,
    ARCHER,
    ARROW,
    BODY,
    TETHER,
    PERCH,
    LANTERN,
    WICK,
    START,
    TRIBE,
    ...WALKER_EVENTS,
    ...BOW_EVENTS,
    BUMP,
    STRUCK,
    STUCK,
    SNUFFED,
    BURST,
    FELL,
    SCORED,
    FORFEITED,
  ],
  laws: [ARCHER_LAW, BODY_LAW, RETURN_LAW, LANTERN_LAW, ARROW_LAW, SCORING_LAW],
  join(world, seat) {
    addArcher(world, seat);
    raiseGoal(world);
  },
  leave: removeArcher,
});
