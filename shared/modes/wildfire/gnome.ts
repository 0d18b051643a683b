import { positionOf, setPosition, setVelocity } from '../../math/fixed.ts';
import { type Vec2, ZERO } from '../../math/vec2.ts';
import { defineKind, type EntityOf, field } from '../../world/entities.ts';
import { centreOf } from '../../world/tiles.ts';

export const TANK_SPLASHES = 40;
export const MAX_SCORCH = 800;

/** A firefighter, seen from above. Its id is its seat. */
export const FIREFIGHTER = defineKind(
  'gnome',
  {
    x: field.predicted(1),
    y: field.predicted(1),
    vx: field.predicted(),
    vy: field.predicted(),
    /** The direction buttons that it last walked by. */
    facing: field.predicted(),
    water: field.predicted(),
    /** At MAX_SCORCH it faints. */
    scorch: field.predicted(1),
    /** The tick at which it comes round, or 0 while it is up. */
    wakesAt: field.predicted(),
    /** The tick from which it can use a tool again. */
    readyAt: field.predicted(),
    /** Counts its jumps from place to place. */
    life: field.predicted(),
  },
  (firefighter) => ({ ...positionOf(firefighter), life: firefighter.life, owner: firefighter.id }),
);

export type Firefighter = EntityOf<typeof FIREFIGHTER>;

export function placeFirefighter(firefighter: Firefighter, cell: Vec2): void {
  setPosition(firefighter, centreOf(cell));
  setVelocity(firefighter, ZERO);
  firefighter.life++;
}
