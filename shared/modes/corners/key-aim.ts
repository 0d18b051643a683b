// Where the bow and the bungee go for a player who does not point: one with keys alone, or a thumb that only taps.
import { positionOf } from '../../engine/math/fixed.ts';
import { atan2 } from '../../engine/math/scalar.ts';
import { distance, length, type Vec2, vec } from '../../engine/math/vec2.ts';
import { teamOf } from '../../engine/mode/teams.ts';
import { all, find } from '../../engine/world/entities.ts';
import { Button, directionOf } from '../../engine/world/input.ts';
import type { World } from '../../engine/world/world.ts';
import { handOf, velocityToReach } from '../../physics/gnomes/bot-aim.ts';
import { BOW, drawOf, launchOf } from '../../physics/gnomes/bow.ts';
import { GNOME, type Gnome } from '../../physics/gnomes/gnome.ts';
import { tiltAfter, tiltedDirection } from '../../physics/gnomes/key-aim.ts';
import { BOW_BUTTON, BUNGEE_BUTTON, bowAimOf } from './players.ts';
import { BOWSHOT_TILES } from './tuning.ts';
import { windOf } from './wind.ts';

const LEVEL_TILT = 0.15;
/** By Up, neither, or Down. Each is for a throw to the right. */
const THROWS = [vec(0.35, -1), vec(0.8, -1), vec(1, -0.3)];

export interface KeyAim {
  /** These hold still after a shot, which leaves only with the release. */
  side: number;
  tilt: number;
  /** Up or Down has taken over from the assistance, until the next draw. */
  isTiltedByHand: boolean;
  readAt: number;
}

export const createKeyAim = (): KeyAim => ({ side: 1, tilt: LEVEL_TILT, isTiltedByHand: false, readAt: 0 });

/** Aims at where the nearest rival on that side stands now, so one who keeps moving is still missed. */
function assistedTilt(world: World, gnome: Gnome, side: number): number {
  const from = handOf(gnome);
  const [target] = all(world, GNOME)
    .filter(({ id }) => teamOf(world, id) !== teamOf(world, gnome.id))
    .map(positionOf)
    .filter((at) => (at.x - from.x) * side > 0 && distance(at, from) < BOWSHOT_TILES)
    .sort((a, b) => distance(a, from) - distance(b, from));
  const bow = find(world, BOW, gnome.id);
  if (!target || !bow) return LEVEL_TILT;
  const aim = bowAimOf(vec(side, 0));
  const speed = length(launchOf(from, aim, drawOf(bow, aim, world.tick + 1)).velocity);
  const { x, y } = velocityToReach(world, windOf(world), from, target, distance(from, target) / speed);
  return atan2(-y, Math.abs(x));
}

/** `facing` is the side to which the player last ran. */
export function aimByKeys(
  aim: KeyAim,
  world: World,
  gnome: Gnome,
  keys: { buttons: number; facing: number },
  seconds: number,
): Vec2 {
  const { buttons, facing } = keys;
  const { x, y } = directionOf(buttons);
  const isDrawing = (buttons & BOW_BUTTON) !== 0;
  if (isDrawing && !aim.isTiltedByHand) aim.tilt = assistedTilt(world, gnome, facing);
  if (isDrawing)
    Object.assign(aim, { side: facing, tilt: tiltAfter(aim.tilt, buttons, seconds - aim.readAt) });
  aim.isTiltedByHand = isDrawing && (aim.isTiltedByHand || y !== 0);
  aim.readAt = seconds;
  if (isDrawing || !(buttons & BUNGEE_BUTTON)) return tiltedDirection(aim.side, aim.tilt);
  const thrown = THROWS[y + 1];
  return vec(thrown.x * (buttons & Button.Down ? facing : x), thrown.y);
}
