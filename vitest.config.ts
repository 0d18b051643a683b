import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    globalSetup: 'test/support/build-once.ts',
    // No test measures speed, so the limit is only there to end a hang.
    testTimeout: 180_000,
    hookTimeout: 120_000,
  },
});
