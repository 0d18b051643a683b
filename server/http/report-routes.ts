import type { FastifyInstance } from 'fastify';
import * as v from 'valibot';
import { text, validate } from '../../shared/engine/net/codec/validate.ts';
import { MAX_REASON_LENGTH } from '../../shared/engine/net/gallery.ts';
import { OverLimit } from '../store/errors.ts';
import type { ReportTarget } from '../store/reports.ts';
import type { Store } from '../store/store.ts';
import { cleanText } from '../text/text.ts';
import { httpError } from './errors.ts';
import { requireListed } from './gallery-routes.ts';
import { guestOf } from './guest.ts';
import type { ListGuards } from './list-guards.ts';

const MAX_WAITING_REPORTS = 10_000;

const REPORT = v.strictObject({
  kind: v.picklist(['map', 'entry']),
  id: text(64),
  reason: v.optional(text(MAX_REASON_LENGTH), ''),
});

/** Only what is listed can be reported, so that a report tells nobody what else exists. */
async function titleOf(store: Store, { kind, target }: ReportTarget): Promise<string> {
  if (kind === 'entry') {
    const entry = await store.leaderboards.entry(target);
    if (!entry) throw httpError(404, 'This entry is not on a leaderboard.');
    return `${entry.name} on ${entry.mapName}`;
  }
  const { name, author } = await requireListed(store.gallery, target);
  return author ? `${name}, by ${author}` : name;
}

export function addReportRoutes(app: FastifyInstance, guards: ListGuards, store: Store): void {
  app.post('/api/reports', guards.reporting, async (request, reply) => {
    const { kind, id: target, reason } = validate(REPORT, request.body, 'The report');
    const title = await titleOf(store, { kind, target });
    if ((await store.reports.count()) >= MAX_WAITING_REPORTS)
      throw new OverLimit(`This server's host has ${MAX_WAITING_REPORTS} reports to read first.`);
    const report = { kind, target, title, reason: cleanText(reason, MAX_REASON_LENGTH) };
    await store.reports.add(report, guestOf(request));
    return reply.code(204).send();
  });
}
