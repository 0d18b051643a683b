// The package as a user gets it: installed in an empty folder, far from this checkout and its node_modules.
import { cpSync, existsSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { scratchFolder } from '../support/cli.ts';
import { freePort } from '../support/free-port.ts';
import { ROOT } from '../support/needs.ts';
import { expectPageAt, expectWholeReplay, playMatchAt } from '../support/player.ts';
import { hillPng } from '../support/png.ts';
import { run, serveWith } from '../support/programs.ts';

/** Without what vitest and `npm run` add, which a user's shell would not have. */
const env = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^(npm_(?!config_registry)|NODE_ENV|NODE_PATH|VITEST)/.test(name),
    ),
  ),
  PATH: process.env.PATH.split(':')
    .filter((folder) => !folder.endsWith('node_modules/.bin'))
    .join(':'),
};

/** The source as it is now, committed or not. */
async function copyOfSource() {
  const folder = scratchFolder();
  const files = await run(['git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard'], {
    cwd: ROOT,
  });
  for (const file of files.split('\0'))
    if (file && existsSync(join(ROOT, file))) cpSync(join(ROOT, file), join(folder, file));
  return folder;
}

async function tarball() {
  const cwd = await copyOfSource();
  symlinkSync(join(ROOT, 'node_modules'), join(cwd, 'node_modules'));
  const printed = await run(['npm', 'pack'], { cwd, env });
  return join(cwd, printed.split('\n').at(-1));
}

async function gitUrl() {
  const cwd = await copyOfSource();
  const git = (...args) =>
    run(['git', '-c', 'user.name=Test', '-c', 'user.email=test@localhost', ...args], { cwd });
  await git('init');
  await git('add', '.');
  await git('commit', '--message', 'Everything');
  return `git+${pathToFileURL(cwd)}`;
}

test.each([
  ['a tarball', tarball],
  ['a git URL', gitUrl],
])('installed from %s, it serves the page, reads a map and hosts a match', async (_title, source) => {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, 'package.json'), '{}');
  await run(['npm', 'install', '--no-audit', '--prefer-offline', await source()], { cwd, env });

  const port = await freePort();
  const url = `http://127.0.0.1:${port}/`;
  const command = [join(cwd, 'node_modules/.bin/tumbledown'), '--host', '127.0.0.1', '--port', `${port}`];
  const { stop } = await serveWith(command, url, { cwd, env });
  await expectPageAt(url);
  expect((await fetch(`${url}api/maps`, { method: 'POST', body: hillPng() })).status).toBe(201);
  await expectWholeReplay(url, await playMatchAt(url));
  expect(await stop()).toBe(0);
});
