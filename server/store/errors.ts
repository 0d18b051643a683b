// The errors that mean "try again later", and the log in which the server reports trouble.
import { BadInput } from '../../shared/engine/world/bad-input.ts';

export interface Logger {
  info(details: object, message: string): void;
  warn(details: object, message: string): void;
  error(details: object, message: string): void;
}

/** The same thing may well work later. The message is fit for a player, and the `cause` for the log. */
export class StoreUnavailable extends BadInput {
  constructor(cause: Error) {
    super('The server cannot reach its database just now. Try again in a moment.', { cause });
  }
}

/** A request that is fine in itself, and for which there is no room now. */
export class OverLimit extends BadInput {
  constructor(
    message: string,
    readonly scope: 'server' | 'address' = 'server',
  ) {
    super(message);
  }
}
