import { BadInput } from '../../shared/world/bad-input.ts';

/** A request that is fine in itself, and for which there is no room now. */
export class OverLimit extends BadInput {
  constructor(
    message: string,
    readonly scope: 'server' | 'address',
  ) {
    super(message);
  }
}
