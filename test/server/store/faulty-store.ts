// The rooms' queries of a real store, which fail in the way that `fault` says.
import { DiskFull, StoreUnavailable } from '../../../server/store/errors.ts';

/** Writes for this match only fill the queue, and are never stored. */
export const BALLAST = 'ballast';

/** Each has a `kind`. One row's has a `code`, and a slow one has `ms` and says whether it `commitsFirst`. */
export function createFaultyStore(rooms, clockOf) {
  const faulty = { fault: null, underWay: new Set(), hit: new Set() };
  function track(call) {
    faulty.underWay.add(call);
    return call.finally(() => faulty.underWay.delete(call));
  }

  async function perform(job, codes) {
    const { kind, code, ms, commitsFirst } = faulty.fault ?? {};
    const isWrite = codes !== undefined;
    const away = new StoreUnavailable(new Error('away'));
    function fail(error) {
      faulty.hit.add(kind);
      if (kind.startsWith('once')) faulty.fault = null;
      throw error;
    }
    if (kind === 'outage' || kind === 'once') fail(away);
    if (isWrite && kind === 'full disk') fail(new DiskFull(new Error('ENOSPC')));
    if (isWrite && (kind === 'every row' || (kind === 'one row' && codes.includes(code))))
      fail(new Error('refused'));
    const clock = clockOf();
    const wait = () => new Promise((resolve) => clock.after(ms, resolve));
    const isSlow = isWrite && kind === 'slowly';
    if (isSlow) faulty.hit.add(kind);
    if (isSlow && !commitsFirst) await wait();
    const answer = await track(job());
    if (isSlow && commitsFirst) await wait();
    if (isWrite && kind === 'once, after the commit') fail(away);
    return answer;
  }

  faulty.rooms = {
    ...rooms,
    apply: (writes) =>
      perform(
        () => rooms.apply(writes.filter(({ match }) => match !== BALLAST)),
        writes.map(({ code }) => code),
      ),
    open: () => track(rooms.open()),
    parked: (code) => perform(() => rooms.parked(code)),
    recording: (match) => perform(() => rooms.recording(match)),
  };
  return faulty;
}
