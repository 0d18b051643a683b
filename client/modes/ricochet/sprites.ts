import { vec } from '../../../shared/engine/math/vec2.ts';
import crate from '../../assets/crate.svg?raw';
import lamp from '../../assets/lamp.svg?raw';
import bells from '../../assets/ricochet/bells.svg?raw';
import block from '../../assets/ricochet/block.svg?raw';
import hedge from '../../assets/ricochet/hedge.svg?raw';
import ivy from '../../assets/ricochet/ivy.svg?raw';
import toadstools from '../../assets/ricochet/toadstools.svg?raw';
import tuft from '../../assets/ricochet/tuft.svg?raw';
import stone from '../../assets/stone.svg?raw';
import { defineSprite } from '../../render/sprite.ts';

export const SPRITES = {
  crate: defineSprite(crate),
  stone: defineSprite(stone),
  hedge: defineSprite(hedge, 1.2),
  /** Its body fills the cell, and its hat stands above. */
  block: defineSprite(block, 1.16, vec(0.5, 0.656)),
  tuft: defineSprite(tuft, 0.5),
  bells: defineSprite(bells, 0.56),
  toadstools: defineSprite(toadstools, 0.5),
  /** It grows from the top left post along both rails. */
  ivy: defineSprite(ivy, 6, vec(0.1, 0.1)),
  lamp: defineSprite(lamp, 1.6),
};
