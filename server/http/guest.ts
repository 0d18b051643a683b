import type { FastifyRequest } from 'fastify';
import * as v from 'valibot';
import { BadInput } from '../../shared/engine/world/bad-input.ts';
import { GUEST_SECRET } from '../rooms/client-messages.ts';
import { hashSecret } from '../store/secrets.ts';

/** The hash of the secret in X-Guest, which is all that the store knows of a guest. */
export function guestOf({ headers }: FastifyRequest): string {
  const secret = headers['x-guest'];
  if (!v.is(GUEST_SECRET, secret)) throw new BadInput("Send the guest's secret in the X-Guest header.");
  return hashSecret(secret);
}

/** For a route that also answers those who do not say who they are. */
export const guestIfAny = (request: FastifyRequest): string | undefined =>
  request.headers['x-guest'] === undefined ? undefined : guestOf(request);
