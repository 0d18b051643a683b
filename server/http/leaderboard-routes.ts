// The public leaderboards, a guest's own runs, and the daily challenge. No route takes a time from a client.
import type { FastifyInstance } from 'fastify';
import * as v from 'valibot';
import { type DailyInfo, LEADERBOARD_PAGE_SIZE } from '../../shared/engine/mode/leaderboard.ts';
import { findMode, type Mode, requireMode } from '../../shared/engine/mode/mode.ts';
import { builtInMap, completeOptions } from '../../shared/engine/mode/options.ts';
import { text, validate } from '../../shared/engine/net/codec/validate.ts';
import { MAX_NAME_LENGTH } from '../../shared/engine/net/protocol.ts';
import { dailySetup } from '../matches/daily.ts';
import { policyFor } from '../matches/policy.ts';
import { boardOf, leaderboardOf } from '../matches/ranking.ts';
import type { Store } from '../store/store.ts';
import { dateOf, today } from '../store/streaks.ts';
import { cleanText } from '../text/text.ts';
import { sendError } from './errors.ts';
import { guestIfAny, guestOf } from './guest.ts';
import type { ListGuards } from './list-guards.ts';
import { PAGE_PARAMETER, readPage, wholeNumberParameter } from './paging.ts';

const WORD = text(64);

/** Any further parameter is one of the mode's options. */
const BOARD_QUERY = v.objectWithRest(
  {
    page: PAGE_PARAMETER,
    rules: v.optional(wholeNumberParameter(0x7fffffff)),
    day: v.optional(v.pipe(v.string(), v.isoDate('it must be a date such as 2027-01-31'))),
  },
  WORD,
);
const RUNS_QUERY = v.strictObject({ map: v.optional(WORD) });
const LISTING = v.strictObject({ name: v.optional(text(256), '') });

type ById = { Params: { id: string } };

export function addLeaderboardRoutes(
  app: FastifyInstance,
  modes: readonly Mode[],
  { leaderboards, maps }: Store,
  guards: ListGuards,
): void {
  app.get<{ Params: { mode: string; map: string } }>(
    '/api/leaderboards/:mode/:map',
    guards.reading,
    async ({ params, query }, reply) => {
      const { page, rules, day, ...given } = validate(BOARD_QUERY, query, 'The query');
      const mode = findMode(modes, params.mode);
      if (!mode) return sendError(reply, 404, 'There is no such mode.');
      const map = builtInMap(mode, params.map);
      // An uploaded map is not read, which would mean waiting behind uploads.
      if (!map && !(await maps.has(params.map)))
        return sendError(reply, 404, `${mode.title} has no map with this id.`);
      const options = completeOptions(mode, given, 1, map?.requires);
      if (!leaderboardOf({ mode, map: { id: params.map }, options, policy: policyFor(map?.size) }))
        return sendError(reply, 404, `${mode.title} has no leaderboard for this map with these options.`);
      const board = { ...boardOf(mode, params.map, options), ...(rules && { rules }), day };
      return readPage(reply, page, LEADERBOARD_PAGE_SIZE, (offset, count) =>
        leaderboards.read(board, offset, count),
      );
    },
  );

  app.get('/api/runs', guards.reading, async (request) =>
    leaderboards.own(guestOf(request), validate(RUNS_QUERY, request.query, 'The query').map),
  );

  app.put<ById>('/api/runs/:id/listing', guards.listing, async (request, reply) => {
    const name = cleanText(validate(LISTING, request.body ?? {}, 'The request').name, MAX_NAME_LENGTH);
    if (await leaderboards.list(guestOf(request), request.params.id, name || undefined))
      return reply.code(204).send();
    return sendError(
      reply,
      404,
      'You have no such run. It may have been beaten, or removed with its replay.',
    );
  });

  app.delete<ById>('/api/runs/:id/listing', async (request, reply) => {
    await leaderboards.unlist(guestOf(request), request.params.id);
    return reply.code(204).send();
  });

  app.get('/api/daily', async (request, reply) => {
    const [day, guest] = [today(), guestIfAny(request)];
    const setup = dailySetup(modes, day);
    if (!setup) return sendError(reply, 404, 'No mode on this server has a daily challenge.');
    const name = builtInMap(requireMode(modes, setup.mode), setup.map)?.name ?? setup.map;
    const streak = guest ? await leaderboards.streak(guest, day) : { streak: 0, finished: false };
    reply.header('cache-control', 'no-store');
    return { day: dateOf(day), ...setup, map: { id: setup.map, name }, ...streak } satisfies DailyInfo;
  });
}
