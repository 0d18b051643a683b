// From a trial's figures to what a host is told: the thresholds, and what limited the run.
import { describe, expect, test } from 'vitest';
import { emptyCounters } from '../../../server/loadtest/counters.ts';
import { drawReport } from '../../../server/loadtest/report.ts';
import { failuresOf, statsOf } from '../../../server/loadtest/stats.ts';
import { applyThresholds, summarise, summariseRamp, verdictOf } from '../../../server/loadtest/summary.ts';
import { describeSummary } from '../../../server/loadtest/terminal.ts';
import { parseThresholds } from '../../../server/loadtest/thresholds.ts';
import { planWorkload } from '../../../server/loadtest/workload.ts';
import { requireMode } from '../../../shared/engine/mode/mode.ts';
import { MODES } from '../../../shared/modes/index.ts';

const { rules } = requireMode(MODES, 'ricochet');
const plan = await planWorkload(MODES, { mode: 'ricochet', rooms: 10 });
const workload = { ...plan, url: 'http://127.0.0.1:8080/' };
const parse = (...texts) => parseThresholds(texts, rules, plan, false);

/** `server` and `generator` are fractions of a core. */
function trialOf({
  rooms = 10,
  lateMs = 1,
  server = 0.3,
  generator = 0.3,
  isBottleneck = false,
  machine = 0.3,
  ...rest
} = {}) {
  const sample = { scrape: new Map(), counters: emptyCounters(), generatorBusy: 0, machineBusy: machine };
  const clients = 8 * rooms;
  const stats = {
    ...statsOf([sample, sample], clients),
    tickHz: 60,
    latenessMs: { p50: 1, p99: lateMs, max: lateMs },
    ackMs: { p50: 60, p99: 90, max: 100 },
    pictureErrorTiles: { 'own block': { mean: 0.25, p95: 1 } },
    cpuMicrosPerClientPerSecond: (server * 1e6) / clients,
    generator: {
      busy: generator,
      missedFrames: 0,
      isBottleneck,
      processes: 1,
      cpuMicrosPerClientPerSecond: (generator * 1e6) / clients,
    },
    ...rest,
  };
  return { rooms, ...stats, failures: failuresOf(stats), timeline: [stats] };
}

const judge = (trial, ...texts) => applyThresholds(summarise(workload, trial), parse(...texts));

describe('a threshold', () => {
  test.each([
    ['ackMs.p99<200', 90, true],
    ['ackMs.p99<90', 90, false],
    [' tickHz > 59.9 ', 60, true],
    ['tickHz>6e1', 60, false],
    ['workload.players>7', 8, true],
    ['pictureErrorTiles.own block.mean<.3', 0.25, true],
    ['corrections.own block.perSecond<1', 0, true],
    ['corrections.ball.perSecond<1', null, false],
    ['pictureErrorTiles.ball.p95<1', null, false],
    [`tickLawsMs.${rules.laws[0].name}<1`, null, false],
  ])('%s finds %s, and is met: %s', (text, value, isMet) => {
    const { passed, thresholds, failures } = judge(trialOf(), text);
    expect(thresholds).toMatchObject([{ value, isMet }]);
    expect([passed, failures.length]).toEqual([isMet, isMet ? 0 : 1]);
  });

  test('on acknowledgements is missed if there were none', () => {
    const { failures } = judge(trialOf({ ackMs: { p50: 0, p99: 0, max: 0 } }), 'ackMs.p99<200');
    expect(failures).toEqual(['The threshold ackMs.p99<200 was missed: ackMs.p99 was not measured.']);
  });

  test('that is missed is told apart from a load that did not hold, and one that is met excuses nothing', () => {
    const missed = judge(trialOf(), 'ackMs.p99<50', 'tickHz>59');
    expect(verdictOf(missed)).toBe('The server held 80 clients, but missed a threshold.');
    expect(describeSummary(missed)).toContain('The threshold ackMs.p99<50 was missed: ackMs.p99 was 90.');
    expect(drawReport(missed)).toContain('<td>ackMs.p99&#60;50</td><td>90.0</td><td>no</td>');
    const late = judge(trialOf({ lateMs: 20 }), 'latenessMs.p99<30');
    expect([late.passed, verdictOf(late)]).toEqual([false, 'The server did not hold 80 clients.']);
  });

  test("can be set on a search's answer", () => {
    const best = trialOf();
    const summary = summariseRamp(workload, { trials: [best], best, cutShortBy: null });
    const thresholds = parseThresholds(['findMax.clients>100'], rules, plan, true);
    expect(applyThresholds(summary, thresholds)).toMatchObject({
      passed: false,
      thresholds: [{ value: 80 }],
    });
  });

  test.each([
    ...['', 'ackMs.p99', 'ackMs.p99<', 'ackMs.p99<=200', 'ackMs.p99<200ms', '1<tickHz<2', 'tickHz=60'],
    ...['ackMs<200', 'ackMs.p98<200', 'passed>0', 'constructor>0', 'findMax.clients>1'],
    ...['corrections.KIND.maxTiles<1', 'corrections.gnome.maxTiles<1', 'tickLawsMs.nothing<1'],
  ])('"%s" is refused with the list of figures', (text) => {
    expect(() => parse(text)).toThrow(/The figures are:.*\n {2}ackMs\.p99\n.*KIND is.*block/s);
  });
});

describe('what limited the run', () => {
  test.each([
    [null, { machine: 1 }],
    [null, { desyncs: 1 }],
    ['server', { lateMs: 20 }],
    ['server', { lateMs: 20, server: 0.95, machine: 1 }],
    ['server', { disconnects: 1 }],
    ['generator', { isBottleneck: true, generator: 0.95, machine: 0.9 }],
    ['machine', { lateMs: 20, machine: 0.95 }],
    ['machine', { isBottleneck: true, machine: 0.95 }],
  ])('is %s for %o', (limit, figures) => {
    const summary = summarise(workload, trialOf(figures));
    expect(summary.limitedBy).toBe(limit);
    expect(describeSummary(summary)).toContain(limit ? `The ${limit} limited the run` : 'Neither');
  });

  test('is not this machine when the late server is on another', () => {
    const remote = { ...workload, url: 'https://example.org/' };
    expect(summarise(remote, trialOf({ lateMs: 20, machine: 0.95 })).limitedBy).toBe('server');
  });

  test('in a search is what limited the smallest load that failed', () => {
    const best = trialOf({ rooms: 11 });
    const failed = [
      trialOf({ rooms: 15, lateMs: 90, server: 1 }),
      trialOf({ rooms: 12, lateMs: 9, machine: 0.9 }),
    ];
    const summary = summariseRamp(workload, { trials: [...failed, best], best, cutShortBy: null });
    expect(summary).toMatchObject({ passed: true, limitedBy: 'machine' });
  });
});
