import { vec } from '../../../shared/math/vec2.ts';
import crate from '../../assets/crate.svg?raw';
import lamp from '../../assets/lamp.svg?raw';
import block from '../../assets/ricochet/block.svg?raw';
import hedge from '../../assets/ricochet/hedge.svg?raw';
import stone from '../../assets/stone.svg?raw';
import { defineSprite } from '../kit/sprite.ts';

export const SPRITES = {
  crate: defineSprite(crate),
  stone: defineSprite(stone),
  hedge: defineSprite(hedge, 1.2),
  /** Its body fills the cell, and its hat stands above. */
  block: defineSprite(block, 1.16, vec(0.5, 0.656)),
  lamp: defineSprite(lamp, 1.6),
};
