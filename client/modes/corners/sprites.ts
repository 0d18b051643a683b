import { vec } from '../../../shared/engine/math/vec2.ts';
import block from '../../assets/corners/block.svg?raw';
import timber from '../../assets/corners/timber.svg?raw';
import torch from '../../assets/corners/torch.svg?raw';
import crate from '../../assets/crate.svg?raw';
import lamp from '../../assets/lamp.svg?raw';
import stone from '../../assets/stone.svg?raw';
import { defineSprite } from '../../render/sprite.ts';

export const SPRITES = {
  block: defineSprite(block, 1.12),
  crate: defineSprite(crate),
  lamp: defineSprite(lamp, 2.3),
  stone: defineSprite(stone),
  timber: defineSprite(timber),
  torch: defineSprite(torch, 1.3, vec(0.5, 0)),
};
