import { defineConfig } from 'vitest/config';

const COMMON = {
  tags: [
    {
      name: 'slow',
      description: 'A long sweep, many processes or a wait on a real clock. `npm test` leaves it out.',
    },
  ],
  setupFiles: 'test/support/bundled-workers.ts',
  // No test measures speed, so the limit is only there to end a hang.
  testTimeout: 600_000,
  hookTimeout: 120_000,
};

export default defineConfig({
  test: {
    globalSetup: 'test/support/build-once.ts',
    projects: [
      {
        test: {
          ...COMMON,
          name: 'node',
          include: ['test/**/*.test.ts'],
          exclude: ['test/browser', 'test/client', 'test/nodes', '**/node_modules'],
          // Files share their modules, and so the engine's warm code. Many wait on a real server's clock,
          // so more workers than cores still pays.
          isolate: false,
          maxWorkers: 4,
          sequence: { groupOrder: 0 },
        },
      },
      {
        test: {
          ...COMMON,
          name: 'client',
          include: ['test/client/**/*.test.ts'],
          maxWorkers: 4,
          sequence: { groupOrder: 0 },
        },
      },
      // Without a GPU a page takes most of a core, and a starved one loses its seat to a bot.
      {
        test: {
          ...COMMON,
          name: 'browser',
          include: ['test/browser/*.test.ts'],
          maxWorkers: 2,
          sequence: { groupOrder: 1 },
        },
      },
      // Each starts a database, three nodes and a proxy, and then mostly waits on their real clocks.
      {
        test: {
          ...COMMON,
          name: 'nodes',
          include: ['test/nodes/*.test.ts'],
          maxWorkers: 2,
          sequence: { groupOrder: 2 },
        },
      },
    ],
  },
});
