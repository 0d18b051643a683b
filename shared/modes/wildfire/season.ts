import { defineKind, field } from '../../world/entities.ts';
import type { World } from '../../world/world.ts';

/** The one record of a match. */
export const SEASON = defineKind('season', {
  /** The tick at which the rain comes, or 0 for never. */
  endsAt: field.shown(),
  /** The rows of open country. Cellars lie in the rock below them. */
  surfaceRows: field.shown(),
  creatures: field.shown(),
  creaturesAtStart: field.shown(),
  greenPercent: field.shown(),
  greenAtStart: field.private(),
  burnt: field.private(),
});

export function isSandbox(world: World): boolean {
  return world.setup.options.play === 'sandbox';
}
