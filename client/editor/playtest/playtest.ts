// Starts and stops the playtest's worker, and holds what it has found.
import { proxy, wrap } from 'comlink';
import type { GameMap } from '../../../shared/engine/maps/map.ts';
import type { PlaytestReport, runPlaytest } from './run.ts';

export interface Playtest {
  /** The map as it was played. */
  readonly map: GameMap;
  /** From 0 to 1. */
  progress: number;
  report?: PlaytestReport;
  error?: string;
  stop(): void;
}

export function startPlaytest(map: GameMap, onChange: () => void): Playtest {
  const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  const playtest: Playtest = { map, progress: 0, stop: () => worker.terminate() };
  const change = (fields: Partial<Playtest>): void => {
    Object.assign(playtest, fields);
    onChange();
  };
  worker.onerror = () =>
    change({ error: 'The bots cannot be started. Check your connection, and try again.' });
  const onProgress = proxy((progress: number) => change({ progress }));
  // The picture can be large, and plays no part.
  wrap<typeof runPlaytest>(worker)({ ...map, picture: undefined }, onProgress)
    .then(
      (report) => change({ report }),
      ({ message }: Error) => change({ error: `The bots could not play this map. ${message}` }),
    )
    .finally(playtest.stop);
  return playtest;
}
