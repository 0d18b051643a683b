import { vec } from '../../../shared/engine/math/vec2.ts';
import blades from '../../assets/caves/blades.svg?raw';
import boot from '../../assets/caves/boot.svg?raw';
import brick from '../../assets/caves/brick.svg?raw';
import daisy from '../../assets/caves/daisy.svg?raw';
import digger from '../../assets/caves/digger.svg?raw';
import door from '../../assets/caves/door.svg?raw';
import doorway from '../../assets/caves/doorway.svg?raw';
import fringe from '../../assets/caves/fringe.svg?raw';
import metal from '../../assets/caves/metal.svg?raw';
import plasma from '../../assets/caves/plasma.svg?raw';
import tunnel from '../../assets/caves/tunnel.svg?raw';
import { FALLING_SPRITES } from '../../render/physics/falling.ts';
import { defineSprite } from '../../render/sprite.ts';

export const SPRITES = {
  ...FALLING_SPRITES,
  blades: defineSprite(blades),
  boot: defineSprite(boot, 0.27, vec(0.4, 1)),
  brick: defineSprite(brick),
  daisy: defineSprite(daisy),
  digger: defineSprite(digger, 1, vec(0.5, 1)),
  door: defineSprite(door),
  doorway: defineSprite(doorway),
  fringe: defineSprite(fringe, 1.08),
  metal: defineSprite(metal),
  plasma: defineSprite(plasma),
  tunnel: defineSprite(tunnel),
};

export const GRASS = { face: '#347a56', check: '#317553', side: '#225446', blade: '#6dbb6e' };
export const HOLLOW = '#14152f';
