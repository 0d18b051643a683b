import { defineConfig } from 'vite';

export default defineConfig({
  root: `${import.meta.dirname}/client`,
  // Every address is relative, so that the game works under any path prefix.
  base: './',
  // The development server's search for dependencies does not read tsconfig.json.
  oxc: { jsx: { importSource: 'preact' } },
  build: { outDir: '../dist/client', emptyOutDir: true, assetsInlineLimit: 0, target: 'es2022' },
});
