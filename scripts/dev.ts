// The server restarts and the page reloads on every change.
import './build-kernel.ts';
import { spawn } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { createServer } from 'vite';

const SERVER_PORT = 8081;
const target = `http://127.0.0.1:${SERVER_PORT}`;

const watch = ['--watch', '--watch-preserve-output', '--import', 'tsx', 'server/main.ts'];
const server = spawn(process.execPath, [...watch, '--host', '127.0.0.1', '--port', String(SERVER_PORT)], {
  // Its banner would name the wrong address.
  stdio: ['ignore', 'ignore', 'inherit'],
});
process.on('exit', () => server.kill());

const KERNEL_WATCH = ['watch', '--clear-screen=false', '--include', 'shared/physics/fire/kernel/*'];
const compiler = spawn(
  process.execPath,
  [fileURLToPath(import.meta.resolve('tsx/cli')), ...KERNEL_WATCH, 'scripts/build-kernel.ts'],
  {
    stdio: ['ignore', 'ignore', 'inherit'],
  },
);
process.on('exit', () => compiler.kill());

// The Host header is passed on unchanged, so that the server sees the page as its own.
const proxy = { '/api': { target }, '/ws': { target, ws: true } };
const page = await createServer({ server: { port: 8080, host: true, proxy } });
await page.listen();
page.printUrls();
