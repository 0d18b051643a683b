import { setFlagsFromString } from 'node:v8';

/**
 * A full collection holds up ticks for 20 to 40 ms. V8 would start one whenever our small heap has grown by
 * 8 MB, which is every 15 s with 200 clients. This lets it triple first.
 */
export function tuneGarbageCollector(): void {
  setFlagsFromString('--heap-growing-percent=200');
}
