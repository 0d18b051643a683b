export const TICKS_PER_SECOND = 60;
export const TICK_SECONDS = 1 / TICKS_PER_SECOND;
export const TICK_MS = 1000 / TICKS_PER_SECOND;

/** A tile is the unit of length. At this scale real gravity also feels right. */
export const TILE_METRES = 0.25;
export const TILE_PIXELS = 16;
export const GRAVITY_TILES_PER_S2 = 9.81 / TILE_METRES;

export function seconds(count: number): number {
  return Math.round(count * TICKS_PER_SECOND);
}

/** Such as 0:31.25. */
export function formatTime(ticks: number): string {
  const hundredths = Math.round((ticks * 100) / seconds(1));
  return `${Math.floor(hundredths / 6000)}:${((hundredths % 6000) / 100).toFixed(2).padStart(5, '0')}`;
}
