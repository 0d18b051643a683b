// What makes a match of the ball: corners, the clock, rescues and points, in both styles.

import type { Random } from '../../engine/math/random.ts';
import { all, only, SEAT } from '../../engine/world/entities.ts';
import { emit } from '../../engine/world/events.ts';
import { Button } from '../../engine/world/input.ts';
import { seconds } from '../../engine/world/units.ts';
import type { World } from '../../engine/world/world.ts';
import { BALL, isBallDue, moveBall, stepsTrapped } from '../../physics/grid/ball.ts';
import { blastFree, clearAround, cornerCentre, paintCorner, scatter, serve } from './board.ts';
import * as tuning from './state.ts';
import {
  blockGridOf,
  COLLECT,
  CORNER,
  cornerAt,
  isTogether,
  RELIGHT,
  type RicochetRound,
  ROUND,
  RoundStage,
} from './state.ts';

/** A relit corner sweeps its doorstep, or stones would seal it for good. */
const RELIGHT_CLEAR_CELLS = 2.6;

export function startBoard(world: World, random: Random): void {
  const round = only(world, ROUND);
  round.endsAt =
    world.tick +
    (isTogether(world) ? tuning.BOARDS[round.board].ticks : seconds(Number(world.setup.options.seconds)));
  round.rescues = isTogether(world) ? tuning.RESCUES : 0;
  round.blastedAt = world.tick;
  setStage(world, round, RoundStage.Playing);
  serve(world, random);
  for (const corner of all(world, CORNER)) {
    corner.isLit = 1;
    paintCorner(world, corner);
  }
}

function setStage(world: World, round: RicochetRound, stage: number): void {
  round.stage = stage;
  round.stageSince = world.tick;
}

export function rollBall(world: World, random: Random): void {
  const ball = only(world, BALL);
  if (only(world, ROUND).stage !== RoundStage.Playing || !isBallDue(world, ball)) return;
  const corner = moveBall(world, ball, blockGridOf(world), random).collected && cornerAt(world, ball);
  if (corner) {
    Object.assign(corner, { isLit: 0, takenAt: world.tick });
    paintCorner(world, corner);
    emit(world, COLLECT, cornerCentre(corner), { subject: corner.id, seat: ball.owner });
  }
  for (const other of all(world, CORNER)) if (other.isLit) paintCorner(world, other);
}

function runVersus(world: World): void {
  const ball = only(world, BALL);
  if (stepsTrapped(world, ball) >= tuning.TRAPPED_AFTER_STEPS) blastFree(world, ball);
  for (const corner of all(world, CORNER)) {
    if (corner.isLit || world.tick - corner.takenAt < tuning.RELIGHT_TICKS) continue;
    corner.isLit = 1;
    clearAround(world, cornerCentre(corner), RELIGHT_CLEAR_CELLS);
    paintCorner(world, corner);
    emit(world, RELIGHT, cornerCentre(corner), { subject: corner.id });
  }
}

function playBoard(world: World, round: RicochetRound): void {
  const ball = only(world, BALL);
  const trapped = stepsTrapped(world, ball);
  const isCalled =
    world.tick - round.blastedAt >= tuning.RESCUE_COOLDOWN_TICKS &&
    all(world, SEAT).some(({ pressed }) => pressed & Button.Jump);
  if (all(world, CORNER).every(({ isLit }) => !isLit)) setStage(world, round, RoundStage.Cleared);
  else if (world.tick >= round.endsAt) setStage(world, round, RoundStage.OutOfTime);
  else if (round.rescues > 0 && (isCalled || trapped >= tuning.TRAPPED_AFTER_STEPS)) {
    round.rescues--;
    blastFree(world, ball);
  } else if (trapped >= tuning.LOST_AFTER_STEPS) setStage(world, round, RoundStage.Trapped);
}

function nextBoard(world: World, round: RicochetRound, random: Random): void {
  if (round.board + 1 === tuning.BOARDS.length) {
    setStage(world, round, RoundStage.Won);
    return;
  }
  scatter(world, random, tuning.BOARDS[++round.board]);
  startBoard(world, random);
}

export function runRound(world: World, random: Random): void {
  const round = only(world, ROUND);
  const hasRested = world.tick - round.stageSince >= tuning.BETWEEN_BOARDS_TICKS;
  if (!isTogether(world)) runVersus(world);
  else if (round.stage === RoundStage.Playing) playBoard(world, round);
  else if (round.stage === RoundStage.Cleared && hasRested) nextBoard(world, round, random);
}
