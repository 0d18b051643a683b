import { defineKind, type EntityOf, field } from './entities.ts';

export const MAX_SEATS = 16;

/** A player's place in a match. Its id is the seat number, and it holds their input. */
export const SEAT = defineKind('seat', {
  buttons: field.predicted(),
  /** The buttons that went down in this tick. */
  pressed: field.predicted(),
  aimX: field.predicted(1),
  aimY: field.predicted(1),
  /** 0 for none, else from 1. The mode sets it on joining. */
  team: field.shown(),
  score: field.shown(),
});

export type Seat = EntityOf<typeof SEAT>;
