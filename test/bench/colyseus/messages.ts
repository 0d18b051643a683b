import { hashTables } from '../../../shared/engine/world/world.ts';

/** Numbers, since Colyseus sends a message's type with every message. */
export const Message = {
  /** From a client: one of our input packets. */
  Input: 1,
  /** From a client that has the state. */
  Ready: 2,
  /** From the server: `[epoch, clock, width, height]`. Each patch after it is two ticks later. */
  Match: 3,
};

/** Our own hash of the tables, without the seed, which these clients are not told. */
export const hashOf = (tick, tables, specs) => hashTables({ setup: { seed: 0 }, tick, tables }, specs);
