// An event comes again with every rollback, and once more when it is confirmed. It is played once.
import type { GameEvent } from '../../world/world.ts';

/** A correction can move an event by a few ticks, and it is still the same event. */
const SAME_EVENT_TICKS = 5;
const MEMORY_TICKS = 150;
/** Events that nobody took in this time, as in a hidden tab, are not worth playing any more. */
const STALE_TICKS = 90;

export interface Echoes {
  heard: GameEvent[];
  unplayed: GameEvent[];
}

export function hearEvent(echoes: Echoes, event: GameEvent): void {
  const isEcho = echoes.heard.some(
    ({ name, subject, tick }) =>
      subject === event.subject && name === event.name && Math.abs(tick - event.tick) <= SAME_EVENT_TICKS,
  );
  if (isEcho) return;
  echoes.heard.push(event);
  echoes.unplayed.push(event);
}

export function forgetOldEvents(echoes: Echoes, now: number): void {
  echoes.heard = echoes.heard.filter(({ tick }) => tick > now - MEMORY_TICKS);
  echoes.unplayed = echoes.unplayed.filter(({ tick }) => tick > now - STALE_TICKS);
}
