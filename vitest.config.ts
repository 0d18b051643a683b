import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    globalSetup: 'test/support/build-once.ts',
    setupFiles: 'test/support/bundled-workers.ts',
    // Many tests wait on a real server's clock, so more workers than cores still pays.
    maxWorkers: 3,
    // No test measures speed, so the limit is only there to end a hang.
    testTimeout: 180_000,
    hookTimeout: 120_000,
  },
});
