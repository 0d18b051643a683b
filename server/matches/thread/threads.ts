// The threads that a server's matches have to themselves.
import { createThread, entryPoint, type Thread } from '../../threads/thread.ts';
import { REAL_TIMER, type Timer } from '../scheduler.ts';
import type { MatchJobs } from './jobs.ts';
import type { ThreadMatch } from './link.ts';

export interface MatchThreads {
  create(): Thread<MatchJobs>;
  readonly timer: Timer;
  /** Each has its match once that has started. */
  readonly open: Map<Thread<MatchJobs>, ThreadMatch | null>;
  /** Worlds are copied and compressed in turn, so that there is one copy at a time. */
  lastTurn: Promise<unknown>;
}

export function createMatchThreads(
  create = (): Thread<MatchJobs> => createThread(entryPoint('match')),
  timer = REAL_TIMER,
): MatchThreads {
  return { create, timer, open: new Map(), lastTurn: Promise.resolve() };
}

export const matchesOn = ({ open }: MatchThreads): ThreadMatch[] =>
  [...open.values()].flatMap((match) => match ?? []);

export async function stopThread({ open }: MatchThreads, thread: Thread<MatchJobs>): Promise<void> {
  await thread.stop();
  open.delete(thread);
}

export async function stopThreads(threads: MatchThreads): Promise<void> {
  for (const match of matchesOn(threads)) match.link.state = 'closed';
  await Promise.all([...threads.open.keys()].map((thread) => stopThread(threads, thread)));
}

/** Resolves once the worlds that are being unloaded, or those of them that are `wanted`, are in the write queue. */
export async function lastSaves(
  threads: MatchThreads,
  wanted = (_: ThreadMatch): boolean => true,
): Promise<void> {
  await Promise.all(matchesOn(threads).flatMap((match) => (wanted(match) && match.link.lastSave) || []));
}
