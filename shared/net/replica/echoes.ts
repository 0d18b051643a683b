// An event comes again with every rollback, and once more when it is confirmed. It is played once.
import type { GameEvent } from '../../world/world.ts';

/** A correction can move an event by a few ticks, and it is still the same event. */
const SAME_EVENT_TICKS = 5;
const MEMORY_TICKS = 150;
/** Events that nobody took in this time, as in a hidden tab, are not worth playing any more. */
const STALE_TICKS = 90;

export interface PlayedEvents {
  seen: GameEvent[];
  unplayed: GameEvent[];
}

export function queueEvent(playedEvents: PlayedEvents, event: GameEvent): void {
  const isRepeat = playedEvents.seen.some(
    ({ name, subject, tick }) =>
      subject === event.subject && name === event.name && Math.abs(tick - event.tick) <= SAME_EVENT_TICKS,
  );
  if (isRepeat) return;
  playedEvents.seen.push(event);
  playedEvents.unplayed.push(event);
}

export function forgetOldEvents(playedEvents: PlayedEvents, now: number): void {
  playedEvents.seen = playedEvents.seen.filter(({ tick }) => tick > now - MEMORY_TICKS);
  playedEvents.unplayed = playedEvents.unplayed.filter(({ tick }) => tick > now - STALE_TICKS);
}
