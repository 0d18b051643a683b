import { STATUS_CODES } from 'node:http';
import type { FastifyError, FastifyInstance, FastifyReply } from 'fastify';
import { BadInput } from '../../shared/engine/world/bad-input.ts';
import { RoomElsewhere } from '../rooms/recovery.ts';
import { OverLimit, StoreUnavailable } from '../store/errors.ts';
import { addressOf } from './limits.ts';

/** This is so that a flood of refused requests does not flood the log. */
const LOG_REFUSAL_EVERY_MS = 10_000;

export function sendError(reply: FastifyReply, status: number, message: string): FastifyReply {
  return reply.code(status).send({ error: STATUS_CODES[status], message });
}

/** For a function that has no reply at hand. The message is sent. */
export const httpError = (statusCode: number, message: string): Error =>
  Object.assign(new Error(message), { statusCode });

function statusOf(error: FastifyError): number {
  if (error instanceof OverLimit) return error.scope === 'server' ? 503 : 429;
  if (error instanceof StoreUnavailable || error instanceof RoomElsewhere) return 503;
  return error instanceof BadInput ? 400 : (error.statusCode ?? 500);
}

/** Every error is `{error, message}`. A fault's details go to the log, and not to the client. */
export function answerErrors(app: FastifyInstance): void {
  let quietUntilMs = 0;
  app.setNotFoundHandler((_request, reply) => sendError(reply, 404, 'There is nothing at this address.'));
  app.setErrorHandler((error: FastifyError, request, reply) => {
    const status = statusOf(error);
    if (status === 500) request.log.error({ err: error }, 'A request failed');
    if ((status === 429 || status === 503) && performance.now() >= quietUntilMs) {
      quietUntilMs = performance.now() + LOG_REFUSAL_EVERY_MS;
      request.log.warn({ address: addressOf(request), cause: error.message }, 'A request was over a limit');
    }
    const message = status === 500 ? 'The server failed. Its log has the cause.' : error.message;
    return sendError(reply, status, message);
  });
}
