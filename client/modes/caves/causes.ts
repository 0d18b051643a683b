// Says what has knocked a hero out, and marks it in the cave.
import { add } from '../../../shared/engine/math/vec2.ts';
import type { GameEvent } from '../../../shared/engine/world/world.ts';
import { UP } from '../../../shared/physics/grid/board.ts';
import { Tile } from '../../../shared/physics/grid/tiles.ts';
import { addEffect } from '../../render/effects.ts';
import { COLOURS } from '../../render/palette.ts';
import { strokeArc } from '../../render/shapes.ts';
import type { Viewport } from '../../render/viewport.ts';

const MARK_SECONDS = 1.3;
const BLOCKED_TUNNEL = 'Something blocked the end of the tunnel';

/** By the value of a knockout. An old replay has none. */
export const CAUSES: Readonly<Record<number, string | undefined>> = {
  [Tile.Rock]: 'A falling rock hit you',
  [Tile.Heart]: 'A falling heart hit you',
  [Tile.Bomb]: 'A falling bomb hit you',
  [Tile.Blast]: 'You stood next to a bomb as it blew up',
  [Tile.TunnelLeft]: BLOCKED_TUNNEL,
  [Tile.TunnelRight]: BLOCKED_TUNNEL,
};

export function markCause(viewport: Viewport, knockout: GameEvent): void {
  const hasFallen = [Tile.Rock, Tile.Heart, Tile.Bomb].some((tile) => tile === knockout.value);
  const at = hasFallen ? add(knockout, UP) : knockout;
  addEffect(viewport, MARK_SECONDS, () => strokeArc(viewport.ctx, COLOURS.berry, 0.14, at, 0.8));
}
