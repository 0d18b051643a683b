import { vec } from '../../../shared/engine/math/vec2.ts';
import { Species } from '../../../shared/modes/wildfire/state.ts';
import crate from '../../assets/crate.svg?raw';
import boulder from '../../assets/wildfire/boulder.svg?raw';
import bush from '../../assets/wildfire/bush.svg?raw';
import cottage from '../../assets/wildfire/cottage.svg?raw';
import deer from '../../assets/wildfire/deer.svg?raw';
import fence from '../../assets/wildfire/fence.svg?raw';
import fox from '../../assets/wildfire/fox.svg?raw';
import gate from '../../assets/wildfire/gate.svg?raw';
import hatch from '../../assets/wildfire/hatch.svg?raw';
import hen from '../../assets/wildfire/hen.svg?raw';
import ladder from '../../assets/wildfire/ladder.svg?raw';
import nozzle from '../../assets/wildfire/nozzle.svg?raw';
import oak from '../../assets/wildfire/oak.svg?raw';
import pine from '../../assets/wildfire/pine.svg?raw';
import rabbit from '../../assets/wildfire/rabbit.svg?raw';
import ruin from '../../assets/wildfire/ruin.svg?raw';
import sheep from '../../assets/wildfire/sheep.svg?raw';
import spade from '../../assets/wildfire/spade.svg?raw';
import stump from '../../assets/wildfire/stump.svg?raw';
import tank from '../../assets/wildfire/tank.svg?raw';
import torch from '../../assets/wildfire/torch.svg?raw';
import well from '../../assets/wildfire/well.svg?raw';
import { defineSprite, type Sprite } from '../../render/sprite.ts';

const standing = (svg: string, widthTiles: number, foot = 0.85): Sprite =>
  defineSprite(svg, widthTiles, vec(0.5, foot));
const held = (svg: string): Sprite => defineSprite(svg, 1.15, vec(0, 0.5));

export const PINE = standing(pine, 1.55);
export const OAK = standing(oak, 1.75);
export const BUSH = standing(bush, 1.1, 0.62);
export const BOULDER = standing(boulder, 1.15, 0.56);
export const FENCE = standing(fence, 1.02, 0.65);
export const STUMP = standing(stump, 0.85);
export const WELL = standing(well, 1.6, 0.76);
export const GATE = standing(gate, 1.8, 0.8);
export const HATCH = standing(hatch, 1.25, 0.65);
export const LADDER = standing(ladder, 1.2);
export const CRATE = defineSprite(crate);
export const COTTAGE = standing(cottage, 3.3, 0.95);
export const RUIN = standing(ruin, 3.3, 0.95);
export const SPADE = held(spade);
export const NOZZLE = held(nozzle);
export const TORCH = held(torch);
export const TANK = defineSprite(tank, 0.55);

export const CREATURES: Readonly<Record<number, Sprite>> = {
  [Species.Sheep]: standing(sheep, 1.15, 0.95),
  [Species.Hen]: standing(hen, 0.75, 0.95),
  [Species.Rabbit]: standing(rabbit, 0.75, 0.95),
  [Species.Fox]: standing(fox, 1.3, 0.95),
  [Species.Deer]: standing(deer, 1.25, 0.95),
};
