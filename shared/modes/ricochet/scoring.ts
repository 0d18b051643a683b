import { outcomeByScore } from '../../engine/mode/match.ts';
import type { Outcome } from '../../engine/mode/mode.ts';
import { all, find, only, SEAT } from '../../engine/world/entities.ts';
import { emit, eventsOf } from '../../engine/world/events.ts';
import { defineLaw } from '../../engine/world/rules.ts';
import { seconds, TICKS_PER_SECOND } from '../../engine/world/units.ts';
import type { World } from '../../engine/world/world.ts';
import { BOARDS, CLEARED, COLLECT, isTogether, OVERTIME_TICKS, ROUND, RoundStage, SCORE } from './state.ts';

const CORNER_POINTS = 100;
const POINTS_PER_SECOND_LEFT = 10;
/** Players get this long to see how the run ended, before the results cover it. */
const RESULT_DELAY_TICKS = seconds(1);

function versusOutcome(world: World): Outcome | null {
  const overtime = world.tick - only(world, ROUND).endsAt;
  if (overtime < 0) return null;
  const ranked = outcomeByScore(world);
  if (ranked.winners.length !== 1 && overtime < OVERTIME_TICKS) return null;
  const [best, second = 0] = all(world, SEAT)
    .map(({ score }) => score)
    .sort((a, b) => b - a);
  const ending = `It ended ${best} to ${second}${overtime > 0 ? ' in overtime' : ''}.`;
  return { ...ranked, detail: `Each corner went to whoever touched the ball last. ${ending}` };
}

function togetherOutcome(world: World): Outcome | null {
  const { stage, stageSince, board } = only(world, ROUND);
  if (stage === RoundStage.Won) {
    return { winners: all(world, SEAT).map(({ id }) => id), title: `All ${BOARDS.length} boards cleared!` };
  }
  const isLost = stage === RoundStage.Trapped || stage === RoundStage.OutOfTime;
  if (!isLost || world.tick - stageSince < RESULT_DELAY_TICKS) return null;
  const title = stage === RoundStage.Trapped ? 'The ball is walled in' : 'Out of time';
  return { winners: [], title, detail: `${board} of ${BOARDS.length} boards cleared` };
}

export const outcome = (world: World): Outcome | null =>
  isTogether(world) ? togetherOutcome(world) : versusOutcome(world);

function addToAllScores(world: World, points: number): void {
  for (const seat of all(world, SEAT)) seat.score += points;
}

export const SCORING_LAW = defineLaw('score', 'shown', [ROUND, SCORE, CLEARED], (world) => {
  for (const event of eventsOf(world, COLLECT)) {
    const owner = find(world, SEAT, event.seat);
    const value = isTogether(world) ? CORNER_POINTS : owner ? 1 : 0;
    if (isTogether(world)) addToAllScores(world, value);
    else if (owner) owner.score += value;
    emit(world, SCORE, event, { subject: event.subject, seat: event.seat, value });
  }
  const round = only(world, ROUND);
  if (round.stage !== RoundStage.Cleared || round.stageSince !== world.tick) return;
  const value = Math.floor((round.endsAt - world.tick) / TICKS_PER_SECOND);
  addToAllScores(world, value * POINTS_PER_SECOND_LEFT);
  emit(world, CLEARED, { x: world.width / 2, y: world.height / 2 }, { value });
});
