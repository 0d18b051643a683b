import { outcomeByScore } from '../../engine/mode/match.ts';
import type { Outcome } from '../../engine/mode/mode.ts';
import { all, find, only, SEAT } from '../../engine/world/entities.ts';
import { defineLaw } from '../../engine/world/rules.ts';
import { seconds, TICKS_PER_SECOND } from '../../engine/world/units.ts';
import type { World } from '../../engine/world/world.ts';
import { ATTEMPT_NEEDS, beginAttempt } from './attempts.ts';
import type { CaveStyle, Hero } from './state.ts';
import { CAVE, caveOf, HERO, HeroStatus, MATCH, playedTicks, styleOf } from './state.ts';

/** The first round has the room's own countdown instead. */
const COUNTDOWN_TICKS = seconds(3);
const LIMIT_TICKS: Partial<Record<CaveStyle, number>> = { race: seconds(300), scramble: seconds(90) };
const BETWEEN_ROUNDS_TICKS = seconds(2.5);
const BEFORE_RESULT_TICKS = seconds(1.25);

/** Returns undefined where there is no limit. */
export function ticksLeft(world: World): number | undefined {
  const limit = LIMIT_TICKS[styleOf(world)];
  const { startTick, endTick } = only(world, MATCH);
  return limit && limit - Math.max(0, (endTick || world.tick) - startTick);
}

/** Returns who has won the round, or undefined while it is open. When time runs out, the most hearts take it. */
export function roundWinners(world: World): readonly Hero[] | undefined {
  const heroes = all(world, HERO);
  const out = heroes.filter(({ status }) => status === HeroStatus.Out);
  if (out.length > 0 && (styleOf(world) !== 'together' || out.length === heroes.length)) return out;
  if (ticksLeft(world) !== 0) return undefined;
  const most = Math.max(1, ...heroes.map(({ hearts }) => hearts));
  return heroes.filter(({ hearts }) => hearts === most);
}

/** A race also ends once nobody can catch its leader. */
function isLastRound(world: World): boolean {
  const { round, rounds } = only(world, MATCH);
  const [first = 0, second = 0] = all(world, HERO)
    .map(({ wins }) => wins)
    .sort((a, b) => b - a);
  const roundsLeft = rounds - round - 1;
  return roundsLeft === 0 || (styleOf(world) === 'race' && first - second > roundsLeft);
}

export const ROUND_LAW = defineLaw('judge rounds', 'predicted', ATTEMPT_NEEDS, (world) => {
  const match = only(world, MATCH);
  if (match.endTick === 0) {
    const winners = roundWinners(world);
    if (!winners) return;
    match.endTick = world.tick;
    for (const hero of winners) hero.wins++;
  } else if (world.tick >= match.endTick + BETWEEN_ROUNDS_TICKS && !isLastRound(world)) {
    match.round++;
    match.endTick = 0;
    match.startTick = world.tick + COUNTDOWN_TICKS;
    for (const cave of all(world, CAVE)) beginAttempt(world, cave);
  }
});

export const SCORING_LAW = defineLaw('keep score', 'shown', [HERO], (world) => {
  for (const seat of all(world, SEAT)) {
    const hero = find(world, HERO, seat.id);
    if (hero) seat.score = styleOf(world) === 'race' ? hero.wins : hero.hearts;
  }
});

/** A time counts only at full speed, in a cave that is the same in every match. Those who share a cave share its time. */
function timesOf(world: World): Pick<Outcome, 'times' | 'aided'> {
  if (only(world, MATCH).rounds > 1 || styleOf(world) === 'scramble') return { times: [] };
  const out = all(world, HERO).filter(({ status }) => status === HeroStatus.Out);
  const aided = out.filter((hero) => caveOf(world, hero).aided);
  const times = out
    .filter((hero) => !aided.includes(hero))
    .map((hero) => ({ seat: hero.id, ticks: playedTicks(world, caveOf(world, hero)) }));
  return aided.length > 0 ? { times, aided: aided.map(({ id }) => id) } : { times };
}

export function outcome(world: World): Outcome | null {
  const { endTick } = only(world, MATCH);
  if (endTick === 0 || world.tick < endTick + BEFORE_RESULT_TICKS || !isLastRound(world)) return null;
  const style = styleOf(world);
  const cave = only(world, CAVE);
  const times = timesOf(world);
  const detail = style === 'race' ? 'The most rounds win.' : 'The most hearts win.';
  if (style === 'race' || style === 'scramble' || !cave)
    return { ...outcomeByScore(world), detail, ...times };
  const time = `${(playedTicks(world, cave) / TICKS_PER_SECOND).toFixed(1)} seconds`;
  return {
    winners: all(world, HERO).map(({ id }) => id),
    title: style === 'campaign' ? 'Cave cleared' : 'Everyone is out',
    detail: cave.aided ? `${time}. A pause, slow motion or an undo sets no best time.` : time,
    ...times,
  };
}
