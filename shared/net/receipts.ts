import { defineKind, type EntityOf, field } from '../world/entities.ts';

/** What the server tells each seat about its inputs. It is coded as a table, but is no part of the world. */
export const INPUT_ACK = defineKind('receipt', {
  /** The stamp of the last input that was applied. */
  applied: field.shown(1),
  /** The clock in the packet that lately had the least time to spare ... */
  heard: field.shown(),
  /** ... and by how many ticks that clock led the server's on arrival. */
  margin: field.shown(),
});

export type InputAck = EntityOf<typeof INPUT_ACK>;
