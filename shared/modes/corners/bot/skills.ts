import type { Strength } from '../../mode.ts';

export interface Skill {
  /** Between decisions about where to go and what to shoot. */
  readonly thinkTicks: number;
  /** How many of the ball's steps it foresees after a touch. */
  readonly lookaheadSteps: number;
  /** The chance of letting a ball in reach go by, at each of its steps. */
  readonly missChance: number;
  /** The chance of taking the bungee when it would help. */
  readonly bungeeChance: number;
  readonly aimErrorRadians: number;
  /** Between shots. */
  readonly restTicks: number;
  readonly dodgesRocks: boolean;
}

export const SKILLS: Readonly<Record<Strength, Skill>> = {
  1: {
    thinkTicks: 40,
    lookaheadSteps: 7,
    missChance: 0.75,
    bungeeChance: 0.35,
    aimErrorRadians: 0.2,
    restTicks: 420,
    dodgesRocks: false,
  },
  2: {
    thinkTicks: 24,
    lookaheadSteps: 16,
    missChance: 0.55,
    bungeeChance: 0.7,
    aimErrorRadians: 0.09,
    restTicks: 240,
    dodgesRocks: false,
  },
  3: {
    thinkTicks: 12,
    lookaheadSteps: 28,
    missChance: 0.15,
    bungeeChance: 1,
    aimErrorRadians: 0.03,
    restTicks: 80,
    dodgesRocks: true,
  },
};
