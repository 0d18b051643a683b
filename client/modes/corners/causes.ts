// The lines that tell the player why something has just happened to them, and what has just come into the match.
import { vec } from '../../../shared/engine/math/vec2.ts';
import { teamOf } from '../../../shared/engine/mode/teams.ts';
import { find, NOBODY } from '../../../shared/engine/world/entities.ts';
import { seconds } from '../../../shared/engine/world/units.ts';
import type { GameEvent } from '../../../shared/engine/world/world.ts';
import { HAZARDS, type Hazard, hazardTick } from '../../../shared/modes/corners/hazards.ts';
import {
  CAUGHT_FIRE,
  halfTime,
  KNOCKED,
  KNOCKOUT,
  KnockbackCause,
  KnockoutCause,
  SCORED,
} from '../../../shared/modes/corners/state.ts';
import { CORNER_HEARTS, SERVE_WAIT_TICKS } from '../../../shared/modes/corners/tuning.ts';
import { GNOME, isDazed } from '../../../shared/physics/gnomes/gnome.ts';
import { floatText } from '../../render/effects.ts';
import { type Frame, nameOf, playerFrame, screenPlayers } from '../../render/frame.ts';
import { currentCauses, showCause, showCauseTo } from '../../render/markers.ts';
import { COLOURS } from '../../render/palette.ts';
import type { Viewport } from '../../render/viewport.ts';
import { hasLostHeart } from './hearts.ts';

/** What happens often is explained only this many times in a match. */
const MAX_REPEATS = 2;
/** A player who joins later than this is not told of a hazard's arrival. */
const NEWS_TICKS = seconds(2);

/** The server's knockback may come a little later than the predicted one. */
const CONFIRMING_TICKS = 5;

/** Each is given the name of whoever did it. */
type CauseLines = Readonly<Record<number, (rival: string) => string>>;

const KNOCKOUTS: CauseLines = {
  [KnockoutCause.Rock]: () => 'A rock fell on you',
  [KnockoutCause.Blast]: () => 'A bomb blew you up',
  [KnockoutCause.FireArrow]: (rival) => `${rival} hit you with a burning arrow`,
  [KnockoutCause.Crushed]: () => 'You were buried',
};

const KNOCKBACKS: CauseLines = {
  [KnockbackCause.Arrow]: (rival) => `${rival} hit you with an arrow. Your block can stop arrows`,
  [KnockbackCause.Ball]: () => 'Their ball knocked you over. Meet it with your block',
  [KnockbackCause.Flame]: () => 'Burning wood made you leap',
  [KnockbackCause.Blast]: () => 'A bomb’s blast threw you',
};

const ARRIVALS: Readonly<Record<Hazard, readonly [title: string, line: string]>> = {
  rocks: ['Rocks!', 'Corners now drop rocks. Keep out of the red beams'],
  gusts: ['Wind!', 'Gusts are on their way, and they bend arrows'],
  fire: ['Fire!', 'The torches are lit. An arrow that passes one knocks a rival out'],
  bombs: ['Bombs!', 'Corners now drop bombs. Keep well away from them'],
};

export interface Explained {
  /** How often each thing has been explained in this match, by a key of its own. */
  readonly counts: Map<string, number>;
  /** A knockback of the player that has been predicted, and that the server has yet to reach. */
  knockback?: GameEvent;
}

function countAgain({ counts }: Explained, key: string): number {
  const count = (counts.get(key) ?? 0) + 1;
  counts.set(key, count);
  return count;
}

/** Returns the line for an event that has gone against the player, if it needs one. */
export function causeOf(frame: Frame, event: GameEvent, explained: Explained): string | undefined {
  const { name, subject, value } = event;
  const { world, seat } = frame;
  if (seat === NOBODY) return undefined;
  if (name === KNOCKOUT.name && subject === seat)
    return KNOCKOUTS[value](nameOf(frame, event.seat)) + (hasLostHeart(frame, seat) ? ': −1 ♥' : '');
  if (name === KNOCKED.name && subject === seat && countAgain(explained, name + value) <= MAX_REPEATS)
    return KNOCKBACKS[value](nameOf(frame, event.seat));
  const isRivalsCorner =
    name === SCORED.name && value === CORNER_HEARTS && teamOf(world, event.seat) !== teamOf(world, seat);
  if (isRivalsCorner && countAgain(explained, name) <= MAX_REPEATS)
    return `${nameOf(frame, event.seat)} blocked the ball last, so that corner is theirs`;
  return undefined;
}

/** Returns the line for an event that harms nobody at once, but that a newcomer would wonder at. */
export function remarkOn(frame: Frame, event: GameEvent, explained: Explained): string | undefined {
  if (event.name === CAUGHT_FIRE.name && countAgain(explained, event.name) === 1)
    return 'Fire spreads through wood, lights arrows and makes you leap';
  if (event.name !== SCORED.name || event.value === CORNER_HEARTS) return undefined;
  const isOwn = event.seat === frame.seat;
  if (countAgain(explained, isOwn ? 'own heart' : 'heart') > MAX_REPEATS) return undefined;
  return `${isOwn ? 'You or your' : `${nameOf(frame, event.seat)} or their`} ball touched a loose heart: +1 ♥`;
}

/** Holds a knockback back until the server has the player tumbling too, so that no line is taken back. */
export function confirmedEvents({ events, confirmed, seat }: Frame, explained: Explained): GameEvent[] {
  const others = events.filter(({ name }) => name !== KNOCKED.name);
  explained.knockback ??= events.find(({ name, subject }) => name === KNOCKED.name && subject === seat);
  const { knockback } = explained;
  if (!knockback || confirmed.tick < knockback.tick + CONFIRMING_TICKS) return others;
  explained.knockback = undefined;
  const gnome = find(confirmed, GNOME, seat);
  return gnome && isDazed(confirmed, gnome) ? [knockback, ...others] : others;
}

export function showCauses(viewport: Viewport, frame: Frame, explainedTo: (seat: number) => Explained): void {
  const { setup, tick, width, height } = frame.confirmed;
  for (const player of screenPlayers(frame)) {
    const [own, explained] = [playerFrame(frame, player), explainedTo(player.seat)];
    for (const event of confirmedEvents(own, explained)) {
      const line = causeOf(own, event, explained);
      if (line) showCauseTo(viewport, frame, player.seat, line);
    }
  }
  for (const event of frame.events) {
    // A remark never takes the place of another line.
    const line = currentCauses(viewport).length === 0 && remarkOn(frame, event, explainedTo(NOBODY));
    if (line) showCause(viewport, line);
  }
  const isNews = (key: string, from: number): boolean =>
    tick >= from && tick <= from + NEWS_TICKS && countAgain(explainedTo(NOBODY), key) === 1;
  // It follows the banner of half-time, which is brief.
  if (isNews('sides', halfTime(frame.confirmed) + SERVE_WAIT_TICKS))
    showCause(viewport, 'Second half: the teams have swapped sides. Any corner still scores');
  for (const hazard of HAZARDS) {
    const from = hazardTick(setup, hazard);
    if (from === 0 || !isNews(hazard, from)) continue;
    const [title, line] = ARRIVALS[hazard];
    floatText(viewport, vec(width / 2, height / 2), title, COLOURS.berry, 44);
    showCause(viewport, line);
  }
}
