import { type MessagePort, parentPort } from 'node:worker_threads';
import { expose } from 'comlink';
import nodeEndpoint from 'comlink/dist/esm/node-adapter.mjs';

/** The last line of a `*.worker.ts`: answers the calls of its `Thread`. */
export function exposeToMainThread(api: object): void {
  expose(api, nodeEndpoint(parentPort as MessagePort));
}
