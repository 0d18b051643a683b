import { seconds } from '../../world/units.ts';

export const BALL_STEP_TICKS: Record<string, number> = { normal: 8, gentle: 12, fast: 6, frantic: 4 };
export const SERVE_WAIT_TICKS = seconds(0.75);

export const BLOCK_STEP_TICKS = 2;
/** A tapped key moves one cell. A held one repeats after a pause, a little slower than the pointer. */
export const KEY_REPEAT_DELAY_TICKS = 8;
export const KEY_REPEAT_TICKS = 3;

export const CORNER_SIDE_CELLS = 2;
export const TRAPPED_AFTER_STEPS = 24;
export const BLAST_RADIUS_CELLS = 3.2;
export const BLAST_DAZE_TICKS = seconds(0.75);

/** A tie plays on, until someone leads or this runs out. */
export const OVERTIME_TICKS = seconds(30);
export const RELIGHT_TICKS = seconds(10);

export const RESCUES = 3;
export const RESCUE_COOLDOWN_TICKS = seconds(1.5);
/** With no rescue left, a ball trapped for this long ends the run. */
export const LOST_AFTER_STEPS = 72;
export const BETWEEN_BOARDS_TICKS = seconds(2.5);
export const CORNER_POINTS = 100;
export const POINTS_PER_SECOND_LEFT = 10;

/** Together's boards. The first is the map itself; the shares are of its free cells. */
export const BOARDS = [
  { ticks: seconds(75), crates: 0.09, stones: 0 },
  { ticks: seconds(70), crates: 0.11, stones: 0.005 },
  { ticks: seconds(65), crates: 0.13, stones: 0.01 },
  { ticks: seconds(60), crates: 0.15, stones: 0.015 },
  { ticks: seconds(55), crates: 0.17, stones: 0.02 },
] as const;
