// Runs the grid's falling physics, and applies its rocks and blasts to the terrain, the bodies and the gnomes.

import { positionOf } from '../../engine/math/fixed.ts';
import { distance, type Vec2 } from '../../engine/math/vec2.ts';
import { all } from '../../engine/world/entities.ts';
import { emit } from '../../engine/world/events.ts';
import { defineLaw } from '../../engine/world/rules.ts';
import type { World } from '../../engine/world/world.ts';
import { BODY } from '../../physics/bodies/body.ts';
import { GNOME, type Gnome } from '../../physics/gnomes/gnome.ts';
import { applyShockwave } from '../../physics/gnomes/knockback.ts';
import { moveAt, RULE_SETS, scanBoard } from '../../physics/grid/board.ts';
import { FALLING_UPDATES, triggerBomb } from '../../physics/grid/falling.ts';
import { centreOf, indexAt, Tile, tileAt } from '../../physics/grid/tiles.ts';
import { carveCrater } from '../../physics/terrain/craters.ts';
import { ARENA_NEEDS, arenaBoard, cellsWithin, cellTouching, crumble } from './arena.ts';
import { HIT_NEEDS, knockOut } from './players.ts';
import { EXPLODED, isSafe, KNOCKED, KnockbackCause, KnockoutCause, THUD } from './state.ts';
import { BLAST_CORE_TILES, FALL_FRAME_TICKS, SHOCKWAVE } from './tuning.ts';

function blast(world: World, bomb: Vec2): void {
  const centre = centreOf(bomb);
  emit(world, EXPLODED, centre, { subject: indexAt(world, bomb) });
  carveCrater(world, centre, BLAST_CORE_TILES);
  for (const cell of cellsWithin(world, centre, BLAST_CORE_TILES)) {
    const tile = tileAt(world, cell);
    if (tile === Tile.Stone) crumble(world, cell);
    if (tile === Tile.Bomb) triggerBomb(arenaBoard(world), cell);
  }
  for (const gnome of applyShockwave(world, centre, SHOCKWAVE)) {
    const at = positionOf(gnome);
    if (distance(at, centre) <= BLAST_CORE_TILES && !isSafe(world, gnome.id))
      knockOut(world, gnome, KnockoutCause.Blast);
    else emit(world, KNOCKED, at, { subject: gnome.id, value: KnockbackCause.Blast });
  }
}

/** A rock that rolls into a gnome only squeezes it aside. */
function isUnderFallingRock(world: World, gnome: Gnome): boolean {
  const rock = cellTouching(world, gnome, Tile.Rock);
  return rock !== undefined && moveAt(arenaBoard(world), rock).y > 0 && !isSafe(world, gnome.id);
}

const NEEDS = [...ARENA_NEEDS, ...HIT_NEEDS, BODY, THUD, EXPLODED];

export const RUBBLE_LAW = defineLaw('rubble', 'predicted', NEEDS, (world) => {
  if (world.tick % FALL_FRAME_TICKS !== 0) return;
  scanBoard(arenaBoard(world), RULE_SETS.classic, FALLING_UPDATES, {
    onLand: (_, cell) =>
      emit(world, THUD, centreOf(cell), { subject: indexAt(world, cell), value: tileAt(world, cell) }),
    onExplode: (_, cell) => blast(world, cell),
  });
  for (const gnome of all(world, GNOME).slice()) {
    if (isUnderFallingRock(world, gnome)) knockOut(world, gnome, KnockoutCause.Rock);
  }
});
