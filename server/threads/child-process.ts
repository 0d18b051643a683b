// Lets Comlink call across the channel between a process and its parent.
import type { EventEmitter } from 'node:events';
import { type Endpoint, expose } from 'comlink';

export function endpointOf(peer: EventEmitter, send: (message: object) => void): Endpoint {
  const target = new EventTarget();
  peer.on('message', (data) => target.dispatchEvent(new MessageEvent('message', { data })));
  return Object.assign(target, { postMessage: send }) as unknown as Endpoint;
}

/** Answers the parent's calls, and never outlives it. It is the last line of a child process's entry point. */
export function exposeToParent<Api>(api: Api): void {
  process.on('disconnect', () => process.exit());
  // Ctrl-C reaches the whole group, and the parent needs its children while it winds down.
  process.on('SIGINT', () => {});
  const parent = endpointOf(process, (message) => process.send?.(message, () => {}));
  expose(api, parent);
}
