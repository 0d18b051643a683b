import type { Vec2 } from '../math/vec2.ts';
import { NOBODY } from './entities.ts';
import type { EventSpec } from './schema.ts';
import { TILE_PIXELS } from './units.ts';
import type { GameEvent, World } from './world.ts';

export function defineEvent(name: string, visibility: EventSpec['visibility']): EventSpec {
  return { name, visibility };
}

const toPixel = (tiles: number): number => (Math.round(tiles * TILE_PIXELS) | 0) / TILE_PIXELS;

/** Events with one name and one subject, a few ticks apart, are played as one. All details are integers. */
export function emit(
  world: World,
  { name }: EventSpec,
  at: Vec2,
  { subject = 0, seat = NOBODY, value = 0 }: Partial<Pick<GameEvent, 'subject' | 'seat' | 'value'>> = {},
): void {
  world.events.push({ name, tick: world.tick, subject, seat, x: toPixel(at.x), y: toPixel(at.y), value });
}

/** This step's events so far. It is how a later law, such as scoring, learns what an earlier one did. */
export function eventsOf(world: World, { name }: EventSpec): GameEvent[] {
  return world.events.filter((event) => event.name === name);
}
