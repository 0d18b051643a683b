// In the style `turns` the tribes shoot one after the other, with one arrow for each archer. Nobody can dodge.
import { MOON, membersOf, SUN, teamOf } from '../../engine/mode/teams.ts';
import { all, defineKind, type EntityOf, field, find, spawn } from '../../engine/world/entities.ts';
import { defineLaw } from '../../engine/world/rules.ts';
import { seconds } from '../../engine/world/units.ts';
import type { World } from '../../engine/world/world.ts';
import { ARROW, ArrowState } from '../../physics/gnomes/arrow.ts';
import { BOW } from '../../physics/gnomes/bow.ts';
import { GNOME, Stance } from '../../physics/gnomes/gnome.ts';

export const AIMING_TICKS = seconds(15);
/** After the time to aim, a turn waits this long at most for arrows and tumbling gnomes to land. */
const LANDING_TICKS = seconds(5);
/** It covers a slow link's delay, so that nobody loses the start of their turn. */
const PAUSE_TICKS = seconds(0.7);

/** A world has one if the tribes take turns, and otherwise none. */
export const TURN = defineKind('turn', {
  /** It counts from 0. The Sun tribe has the even turns. */
  number: field.predicted(),
  startsAt: field.predicted(),
});

export type Turn = EntityOf<typeof TURN>;

export const turnOf = (world: World): Turn | undefined => find(world, TURN, 0);

export const tribeOf = ({ number }: Turn): number => (number % 2 === 0 ? SUN : MOON);

/** A round is a turn for each tribe. It counts from 0. */
export const roundOf = ({ number }: Turn): number => Math.floor(number / 2);

export const aimingTicksLeft = (world: World, { startsAt }: Turn): number =>
  Math.min(AIMING_TICKS, startsAt + AIMING_TICKS - world.tick);

export function startTurn(world: World, number: number): void {
  spawn(world, TURN, { id: 0, number, startsAt: world.tick + PAUSE_TICKS });
}

/** Whether an archer must wait for their tribe's turn. */
export function isWaiting(world: World, seat: number): boolean {
  const turn = turnOf(world);
  if (!turn) return false;
  return (
    teamOf(world, seat) !== tribeOf(turn) || world.tick < turn.startsAt || aimingTicksLeft(world, turn) <= 0
  );
}

export const hasShot = (world: World, turn: Turn, seat: number): boolean =>
  (find(world, BOW, seat)?.shotAt ?? 0) > turn.startsAt;

function isOver(world: World, turn: Turn): boolean {
  const ticksLeft = aimingTicksLeft(world, turn);
  if (ticksLeft <= -LANDING_TICKS) return true;
  return (
    (ticksLeft <= 0 || membersOf(world, tribeOf(turn)).every(({ id }) => hasShot(world, turn, id))) &&
    all(world, ARROW).every(({ state }) => state !== ArrowState.Flying) &&
    all(world, GNOME).every(
      ({ id, stance }) => stance === Stance.Standing || teamOf(world, id) === tribeOf(turn),
    )
  );
}

export const TURN_LAW = defineLaw('turns', 'predicted', [TURN, BOW, ARROW, GNOME], (world) => {
  const turn = turnOf(world);
  if (turn && world.tick >= turn.startsAt && isOver(world, turn)) startTurn(world, turn.number + 1);
});
