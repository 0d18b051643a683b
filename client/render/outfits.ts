// The hats and colours that a player can choose. In play, each is a trimming on the gnome's own hat, whose shape and
// colour stay those of the team or the seat.
import { type Vec2, vec } from '../../shared/engine/math/vec2.ts';
import type { Outfit } from '../../shared/engine/mode/outfit.ts';
import { MOON, SUN } from '../../shared/engine/mode/teams.ts';
import { find, SEAT } from '../../shared/engine/world/entities.ts';
import antlers from '../assets/hats/antlers.svg?raw';
import band from '../assets/hats/band.svg?raw';
import brim from '../assets/hats/brim.svg?raw';
import crown from '../assets/hats/crown.svg?raw';
import ears from '../assets/hats/ears.svg?raw';
import flowers from '../assets/hats/flowers.svg?raw';
import goggles from '../assets/hats/goggles.svg?raw';
import toadstools from '../assets/hats/toadstools.svg?raw';
import type { Frame } from './frame.ts';
import { COLOURS } from './palette.ts';
import { defineSprite, drawSprite, type Sprite } from './sprite.ts';
import type { Surface } from './viewport.ts';

/** Each file is 76 units square. The rim of the hat is 36 wide, and its middle is 44 below the top. */
export const defineHat = (svg: string): Sprite => defineSprite(svg, 76 / 36, vec(0.5, 44 / 76));

/** The keys of these two maps are stored and sent, so never rename one. */
export const HATS: ReadonlyMap<string, Sprite> = new Map(
  Object.entries({ band, brim, crown, flowers, antlers, ears, goggles, toadstools }).map(([name, svg]) => [
    name,
    defineHat(svg),
  ]),
);

export const HAT_COLOURS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    red: COLOURS.berry,
    orange: COLOURS.ember,
    gold: COLOURS.gold,
    green: COLOURS.moss,
    blue: COLOURS.water,
    violet: '#a880e8',
    pink: '#f79ac8',
    white: '#f4f1ff',
  }),
);

/** A hat or a colour from a later release is drawn as the plainest one. */
export const hatOf = ({ hat }: Outfit): Sprite => (HATS.get(hat) ?? HATS.get('band')) as Sprite;
export const colourOf = ({ colour }: Outfit): string => HAT_COLOURS.get(colour) ?? COLOURS.paper;

/** By team, the colours that could be taken for its rival's. */
const RIVAL_COLOURS: Readonly<Record<number, readonly string[]>> = {
  [SUN]: ['blue'],
  [MOON]: ['orange', 'red'],
};

/** The outfit as it is worn in a match, where a rival team's colour becomes white. */
export function outfitOf({ members, world }: Frame, seat: number): Outfit | undefined {
  const outfit = members.find((member) => member.seat === seat)?.outfit;
  const isMisleading = outfit && RIVAL_COLOURS[find(world, SEAT, seat)?.team ?? 0]?.includes(outfit.colour);
  return isMisleading ? { ...outfit, colour: 'white' } : outfit;
}

interface HatPose {
  /** The width of the rim, in tiles. */
  readonly scale: number;
  readonly angle?: number;
  readonly flip?: boolean;
  readonly stretch?: number;
}

/** `at` is the middle of the rim of a hat that has been drawn already. */
export function drawOutfit(surface: Surface, outfit: Outfit | undefined, at: Vec2, pose: HatPose): void {
  if (outfit) drawSprite(surface, hatOf(outfit), at, { ...pose, tint: colourOf(outfit) });
}
