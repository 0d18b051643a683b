import { defineConfig } from 'vite';
import { compression } from 'vite-plugin-compression2';
import { PAGE_NOTICES } from './scripts/notices.ts';

export default defineConfig({
  root: `${import.meta.dirname}/client`,
  // Every address is relative, so that the game works under any path prefix.
  base: './',
  // The development server's search for dependencies does not read tsconfig.json.
  oxc: { jsx: { importSource: 'preact' } },
  // The server sends these copies as they are. Over plain HTTP, browsers accept only gzip.
  plugins: [compression({ algorithms: ['gzip', 'brotliCompress'] })],
  build: {
    outDir: '../dist/client',
    emptyOutDir: true,
    assetsInlineLimit: 0,
    // The oldest browsers, as index.html and the README name them.
    target: ['chrome108', 'firefox112', 'safari16'],
    license: { fileName: PAGE_NOTICES },
  },
});
