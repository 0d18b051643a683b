// The package as a user gets it: installed in an empty folder, far from this checkout and its node_modules.

import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { scratchFolder } from '../support/cli.ts';
import { freePort } from '../support/free-port.ts';
import { ROOT } from '../support/needs.ts';
import { expectPageAt, expectWholeReplay, openRoomAt, playMatchAt, SHORT_MATCH } from '../support/player.ts';
import { hillPng } from '../support/png.ts';
import { run, serveWith } from '../support/programs.ts';
import { copyOfSource, linkPackages } from '../support/source.ts';
import { expectKernelRuns } from './fire.ts';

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

async function tarball() {
  const cwd = linkPackages(await copyOfSource());
  const printed = await run(['npm', 'pack'], { cwd, env });
  return [join(cwd, printed.split('\n').at(-1))];
}

async function gitUrl() {
  const cwd = await copyOfSource();
  const git = (...args) =>
    run(['git', '-c', 'user.name=Test', '-c', 'user.email=test@localhost', ...args], { cwd });
  await git('init');
  await git('add', '.');
  await git('commit', '--message', 'Everything');
  const [, flags] = /`npm install (.*) git\+URL/.exec(readFileSync(join(ROOT, 'docs/hosting.md'), 'utf8'));
  return [...flags.split(' '), `git+${pathToFileURL(cwd)}`];
}

const TYPED_BOT = `
import { Button, connect, type Play } from 'tumbledown';
declare const process: { argv: string[] };

const play: Play = (view) => {
  const own = view.confirmed.entities('seat').find(({ id }) => id === view.seat);
  const x: number | undefined = view.entities('ball')[0].pose?.x;
  if (own?.buttons !== Button.Left) return { buttons: Button.Left, aimX: 0, aimY: 0 };
  console.log(player.room.phase, typeof x);
  player.close();
};
const player = await connect(process.argv[2], { name: 'Typed', play });
player.on('chat', ({ text }) => console.log(text.length));
player.send({ type: 'start' });
// @ts-expect-error There is no such request, which shows that the types are not all \`any\`.
const wrong = () => player.send({ type: 'win' });
`;

/** The folder has no other types than the package's own, and the compiler checks those too. */
async function expectTypedBotPlays(cwd, url) {
  writeFileSync(join(cwd, 'bot.mts'), TYPED_BOT);
  const tsc = [
    join(ROOT, 'node_modules/.bin/tsc'),
    '--strict',
    '--module',
    'nodenext',
    '--target',
    'es2022',
    'bot.mts',
  ];
  await run(tsc, { cwd, env }).catch(({ stdout }) => expect.fail(stdout));
  const room = await openRoomAt(url, SHORT_MATCH);
  expect(await run([process.execPath, 'bot.mjs', room.url], { cwd, env })).toBe('play number');
}

test.each([
  ['a tarball', tarball],
  ['a git URL', gitUrl],
])(
  'installed from %s, it serves the page, reads a map, hosts a match and runs bots',
  async (_title, source) => {
    const cwd = scratchFolder();
    writeFileSync(join(cwd, 'package.json'), '{}');
    await run(['npm', 'install', '--no-audit', '--prefer-offline', ...(await source())], { cwd, env });

    const port = await freePort();
    const url = `http://127.0.0.1:${port}/`;
    const command = [join(cwd, 'node_modules/.bin/tumbledown'), '--host', '127.0.0.1', '--port', `${port}`];
    const { stop } = await serveWith(command, url, { cwd, env });
    await expectPageAt(url);
    expect((await fetch(`${url}api/maps`, { method: 'POST', body: hillPng() })).status).toBe(201);
    await expectWholeReplay(url, await playMatchAt(url));
    await expectTypedBotPlays(cwd, url);
    const simulated = await run(
      [
        command[0],
        'simulate',
        '--mode',
        'ricochet',
        '--json',
        '--bot',
        'node_modules/tumbledown/examples/bot.js',
      ],
      { cwd, env },
    );
    expect(JSON.parse(simulated).finished).toBe(true);
    await expectKernelRuns([command[0]], { cwd, env });
    expect(await stop()).toBe(0);
  },
);
