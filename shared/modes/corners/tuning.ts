import { seconds } from '../../engine/world/units.ts';
import type { Shockwave } from '../../physics/gnomes/knockback.ts';

export const MATCH_TICKS: Readonly<Record<string, number>> = {
  standard: seconds(240),
  quick: seconds(120),
  long: seconds(360),
};
export const SECOND_BALL_TICKS = seconds(45);
/** A tie plays on, until a team leads or this runs out. */
export const OVERTIME_TICKS = seconds(30);

export const BALL_STEP_TICKS: Readonly<Record<string, number>> = { normal: 8, gentle: 11, fast: 6 };
export const SERVE_WAIT_TICKS = seconds(1.5);
export const TRAPPED_TICKS = seconds(3);

/** An aim is an offset from the gnome in these steps. They are coarse, so that each axis fits a byte. */
export const AIM_STEPS_PER_TILE = 4;
export const AIM_REACH_TILES = 15;
export const BLOCK_REACH_TILES = 3;
/** After a touch the block is gone for this long, or else whoever reached the ball would keep it. */
export const BLOCK_COOLDOWN_TICKS = seconds(0.6);

export const QUIVER_ARROWS = 3;
/** A rival who is this near is worth an arrow. */
export const BOWSHOT_TILES = 16;
/** An arrow that nobody fetches comes back by itself. */
export const ARROW_RETURN_TICKS = seconds(10);

export const CORNER_HEARTS = 3;
/** This includes the wall, which leaves three by three. */
export const CORNER_SIDE_TILES = 4;
export const DROP_WARNING_TICKS = seconds(2);
/** The corners relight this long after the fourth is taken. */
export const RELIGHT_TICKS = seconds(5);
/** They also relight this long after the latest was taken, so that the last one cannot stall a match. */
export const RELIGHT_TIMEOUT_TICKS = seconds(18);

export const FALL_FRAME_TICKS = 6;
export const BLAST_CORE_TILES = 2.5;
export const SHOCKWAVE: Shockwave = { radiusTiles: 6, tilesPerSecond: 28, dazeTicks: seconds(0.7) };

export const GUST = {
  everyTicks: seconds(30),
  warningTicks: seconds(2.5),
  ticks: seconds(6),
  tilesPerSecond: 45,
  /** How far downwind it bends a torch's flame. */
  torchTiles: 4,
};
