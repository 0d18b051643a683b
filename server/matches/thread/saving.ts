// Saves a world that is on a thread of its own. The main thread only hands the layers on, and never reads them.
import { contentsOf } from '../../store/backlog.ts';
import { flushRoom } from '../../store/write-queue.ts';
import { queueCheckpoint } from '../recording.ts';
import { handOver } from '../world-copy.ts';
import { closeLink, HUNG_AFTER_MS, type ThreadMatch, takeReport } from './link.ts';

async function saveCopy(match: ThreadMatch): Promise<Uint8Array | undefined> {
  const { link, owner, recording } = match;
  if (link.state !== 'open') return undefined;
  const { copy, ...report } = await link.thread.call((jobs) => jobs.copy());
  takeReport(match, report);
  const bytes = await owner.services.workers.slow.call((jobs) => jobs.encode(handOver({ copy })));
  // It must not replace the later save that the world gets as it is unloaded.
  if (link.state !== 'open' || recording.isEnded) return undefined;
  queueCheckpoint(match, report.tick, bytes);
  return bytes;
}

/** Saves the world as it runs on. Resolves to the save once that is queued, unless the match has gone by then. */
export function saveRunningWorld(match: ThreadMatch): Promise<Uint8Array | undefined> {
  const { link, owner } = match;
  const { threads, log } = owner.services;
  if (link.saving) return link.saving;
  link.saving = threads.lastTurn
    .then(() => saveCopy(match))
    .catch((err: unknown) => {
      if (link.state === 'open') log.error({ err }, 'A checkpoint failed');
      return undefined;
    })
    .finally(() => {
      link.saving = undefined;
    });
  threads.lastTurn = link.saving.then(() => {});
  return link.saving;
}

async function saveAndClose(match: ThreadMatch): Promise<void> {
  const { link, owner } = match;
  const { threads, writeQueue, log, nowMs } = owner.services;
  link.state = 'leaving';
  const cancelTimeout = threads.timer.after(HUNG_AFTER_MS, () => void link.thread.stop());
  try {
    takeReport(match, await link.thread.call((jobs) => jobs.run([{ type: 'flush' }], nowMs())));
    link.lastTicks = 'queued';
    // The commands are enough to come back at this tick, and a shutdown may not wait for more.
    flushRoom(writeQueue, owner.code).then(
      () => Object.assign(link, { lastTicks: 'stored' }),
      // The queue logs it, and tries again.
      () => {},
    );
    if (link.state === 'leaving' && !match.recording.isEnded)
      queueCheckpoint(match, match.world.tick, await link.thread.call((jobs) => jobs.save()));
  } catch (err) {
    if (link.state === 'leaving') log.error({ err }, 'A checkpoint failed');
  }
  cancelTimeout();
  closeLink(match);
}

/** Whether a world that is being saved for the last time has commands that are not yet in the store. */
export function hasUnstoredTicks({ link, owner }: ThreadMatch): boolean {
  const queued = owner.services.writeQueue.backlogs.get(owner.code)?.writes ?? [];
  // A checkpoint in the queue takes the place of the segments before it.
  return link.lastTicks === 'queued' ? contentsOf(queued).worlds > 0 : link.lastTicks !== 'stored';
}

/** Resolves once the world is queued. Its thread then ends. */
export async function saveLastTime(match: ThreadMatch): Promise<void> {
  if (match.link.state === 'open') match.link.lastSave = saveAndClose(match);
  await match.link.lastSave;
}
