import { defineConfig } from 'vitest/config';

// The writer is no test. It runs under vitest for the tests' own players and servers.
export default defineConfig({
  test: {
    include: ['test/release/write.ts'],
    globalSetup: 'test/support/build-once.ts',
    testTimeout: 600_000,
  },
});
