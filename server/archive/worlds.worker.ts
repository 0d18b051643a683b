import { transfer } from 'comlink';
import { offer } from '../threads/offer.ts';
import { buffersOf } from './buffers.ts';
import { encodeSave, prepareWorld, type Ready, resumeWorld } from './world-jobs.ts';

const handOver = (ready: Ready): Ready => transfer(ready, buffersOf(ready.world));

const api = {
  prepare: (...args: Parameters<typeof prepareWorld>) => handOver(prepareWorld(...args)),
  resume: (...args: Parameters<typeof resumeWorld>) => handOver(resumeWorld(...args)),
  advance: (save: Uint8Array, segments: readonly Uint8Array[]) => resumeWorld(save, segments, false).save,
  encode: encodeSave,
};
export type WorldsApi = typeof api;
offer(api);
