import { afterAll, expect, test } from 'vitest';
import { createThread } from '../../../server/threads/thread.ts';
import { BadInput } from '../../../shared/engine/world/bad-input.ts';

const thread = createThread(new URL('./sample.worker.ts', import.meta.url), 'given');
afterAll(thread.stop);

test('a call runs on another thread, which has its data', async () => {
  const { threadId, workerData } = await thread.call((api) => api.whoAreYou());
  expect(threadId).toBeGreaterThan(0);
  expect(workerData).toBe('given');
});

test('bad input stays bad input, and a fault stays a fault', async () => {
  const refusal = await thread.call((api) => api.refuse()).catch((error) => error);
  expect(refusal).toBeInstanceOf(BadInput);
  expect(refusal.message).toBe('No.');
  const fault = await thread.call((api) => api.fail()).catch((error) => error);
  expect(fault).not.toBeInstanceOf(BadInput);
  expect(fault.message).toBe('A fault.');
});

test('a worker is ended only after a whole interval with nothing to do', async () => {
  const idNow = async () => (await thread.call((api) => api.whoAreYou())).threadId;
  const first = await idNow();
  await thread.stopIfIdle();
  const underWay = idNow();
  await Promise.all([thread.stopIfIdle(), thread.stopIfIdle(), thread.stopIfIdle()]);
  expect(await underWay).toBe(first);
  await thread.stopIfIdle();
  await thread.stopIfIdle();
  expect(await idNow()).not.toBe(first);
});

test('calls fail when their worker ends or is stopped, and the next call has a new one', async () => {
  await expect(thread.call((api) => api.exit())).rejects.toThrow('has ended');
  expect((await thread.call((api) => api.whoAreYou())).workerData).toBe('given');
  const endless = expect(thread.call((api) => api.spin())).rejects.toThrow('has ended');
  await thread.stop();
  await endless;
});
