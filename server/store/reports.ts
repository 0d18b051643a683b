// What players have asked the admin to look at.
import { type SqlDriver, type Statement, sql } from './driver.ts';

export interface ReportTarget {
  readonly kind: 'map' | 'entry';
  /** The id of the listed map, or of the leaderboard's entry. */
  readonly target: string;
}

export interface Report extends ReportTarget {
  /** What the list showed at the time, which its owner may have changed since. */
  readonly title: string;
  readonly reason: string;
}

/** All the reports of one target. */
export interface ReportGroup extends ReportTarget {
  readonly count: number;
  /** The newest few. */
  readonly reports: readonly (Report & { readonly at: number })[];
}

export interface ReportQueries {
  /** It replaces the guest's earlier report of the same target. */
  add(report: Report, guest: string): Promise<void>;
  count(): Promise<number>;
  /** The targets with the most reports come first. */
  mostReported(count: number): Promise<ReportGroup[]>;
  dismiss(target: ReportTarget): Promise<void>;
}

const REPORTS_PER_GROUP = 5;

const insertReport = ({ kind, target, title, reason }: Report, guest: string): Statement =>
  sql`INSERT INTO reports (kind, target, guest, title, reason, created_at)
      VALUES (${kind}, ${target}, ${guest}, ${title}, ${reason}, ${Date.now()})
      ON CONFLICT (kind, target, guest) DO UPDATE
      SET title = excluded.title, reason = excluded.reason, created_at = excluded.created_at`;

export function reportQueries(driver: SqlDriver): ReportQueries {
  async function withReports(group: Omit<ReportGroup, 'reports'>): Promise<ReportGroup> {
    const reports = await driver.query<Report & { at: number }>(
      `SELECT kind, target, title, reason, created_at AS at FROM reports WHERE kind = $1 AND target = $2
       ORDER BY created_at DESC LIMIT ${REPORTS_PER_GROUP}`,
      [group.kind, group.target],
    );
    return { ...group, reports };
  }

  return {
    add: (report, guest) => driver.batch([insertReport(report, guest)]),
    count: async () =>
      (await driver.query<{ count: number }>('SELECT COUNT(*) AS count FROM reports'))[0].count,
    async mostReported(count) {
      const groups = await driver.query<Omit<ReportGroup, 'reports'>>(
        `SELECT kind, target, COUNT(*) AS count FROM reports GROUP BY kind, target
         ORDER BY COUNT(*) DESC, MAX(created_at) DESC LIMIT $1`,
        [count],
      );
      return (await Promise.all(groups.map(withReports))).filter(({ reports }) => reports.length > 0);
    },
    dismiss: ({ kind, target }) =>
      driver.batch([sql`DELETE FROM reports WHERE kind = ${kind} AND target = ${target}`]),
  };
}
