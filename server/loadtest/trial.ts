// One load, held for a time and measured.
import { setTimeout as sleep } from 'node:timers/promises';
import { BadInput } from '../../shared/world/bad-input.ts';
import { type Figures, failuresOf, figuresOf, type Look } from './figures.ts';
import type { Rig } from './rig.ts';
import { sumTallies } from './workload.ts';

const JOIN_WITHIN_MS = 60_000;
const POLL_MS = 250;
/** For the clients' clocks to settle, and the server's code to be compiled. */
const WARM_UP_MS = 2000;

export class Refusal extends BadInput {}

export interface Trial extends Figures {
  readonly rooms: number;
  /** Empty if the load held. */
  readonly failures: readonly string[];
  /** Second by second. */
  readonly timeline: readonly Figures[];
}

export interface Watcher {
  /** `latest` is absent while the clients join. */
  progress?(clients: number, second: number, latest?: Figures): void;
  finished?(trial: Trial): void;
  readonly signal?: AbortSignal;
}

async function lookUnlessRefused(rig: Rig): Promise<Look> {
  const look = await rig.look();
  if (look.tally.refusal) throw new Refusal(look.tally.refusal);
  return look;
}

/** Returns every look that it took. The last is where measuring starts. */
async function warmUp(rig: Rig, signal?: AbortSignal): Promise<Look[]> {
  const deadlineMs = performance.now() + JOIN_WITHIN_MS;
  const looks = [await lookUnlessRefused(rig)];
  while (looks[looks.length - 1].waiting > 0 && performance.now() < deadlineMs) {
    await sleep(POLL_MS, null, { signal });
    looks.push(await lookUnlessRefused(rig));
  }
  await sleep(WARM_UP_MS, null, { signal });
  return [...looks, await lookUnlessRefused(rig)];
}

/** Throws Refusal if the server turns the load away, and BadInput if it is lost. */
export async function runTrial(
  rig: Rig,
  rooms: number,
  seconds: number,
  watcher: Watcher = {},
): Promise<Trial> {
  const { signal } = watcher;
  const clients = rooms * rig.workload.players;
  watcher.progress?.(clients, 0);
  await rig.setRooms(rooms);
  const early = await warmUp(rig, signal);
  const looks = early.slice(-1);
  const timeline: Figures[] = [];
  const startMs = performance.now();
  for (let second = 0; second < seconds; ) {
    // A look that was held up must not be followed by a rush of them.
    second = 1 + Math.max(second, Math.round((performance.now() - startMs) / 1000));
    await sleep(Math.max(0, startMs + second * 1000 - performance.now()), null, { signal });
    looks.push(await rig.look());
    timeline.push(figuresOf(looks.slice(-2), clients));
    watcher.progress?.(clients, second, timeline.at(-1));
  }

  const measured = figuresOf(looks, clients);
  // Warming up excuses a late tick, but never a desync.
  const figures = {
    ...measured,
    desyncs: early.reduce((sum, { tally }) => sum + tally.desyncs, measured.desyncs),
  };
  const failures = failuresOf(figures);
  const { waiting } = looks[0];
  if (waiting > 0) failures.push(`${waiting} clients were not playing after ${JOIN_WITHIN_MS / 1000} s.`);
  const { refusal, goodbye } = sumTallies([...early, ...looks].map(({ tally }) => tally));
  if (refusal) failures.push(refusal);
  else if (goodbye && failures.length > 0) failures.push(`The server told a client: ${goodbye}`);
  const trial = { rooms, ...figures, failures, timeline };
  watcher.finished?.(trial);
  return trial;
}
