import { defineConfig } from 'vitest/config';

// These fetch packages and take minutes, so `npm test` leaves them out.
export default defineConfig({
  test: {
    include: ['test/shipping/*.check.ts'],
    maxWorkers: 1,
    testTimeout: 1_800_000,
    hookTimeout: 120_000,
  },
});
