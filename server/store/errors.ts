// The errors that mean "try again later", and the log in which the server reports trouble.
import { BadInput } from '../../shared/engine/world/bad-input.ts';

export interface Logger {
  info(details: object, message: string): void;
  warn(details: object, message: string): void;
  error(details: object, message: string): void;
}

/** The same thing may well work later. The message is fit for a player, and the `cause` for the log. */
export class StoreUnavailable extends BadInput {
  constructor(
    cause: Error,
    message = 'The server cannot reach its database just now. Try again in a moment.',
  ) {
    super(message, { cause });
  }
}

export class DiskFull extends StoreUnavailable {
  constructor(cause: Error) {
    super(
      new Error(`the disk is full or cannot be written (${cause.message})`),
      "The server's disk is full or cannot be written, so nothing can be stored until its host makes room.",
    );
  }
}

/** Says what went wrong in the words that are meant for the server's operator. */
export const causeOf = (error: Error): string =>
  (error instanceof StoreUnavailable ? (error.cause as Error) : error).message;

/** A request that is fine in itself, and for which there is no room now. */
export class OverLimit extends BadInput {
  constructor(
    message: string,
    readonly scope: 'server' | 'address' = 'server',
  ) {
    super(message);
  }
}
