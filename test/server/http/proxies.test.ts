// Real proxies, configured with the very text of the docs.
/** @module-tag slow */
import { chmodSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { sendRequest } from '../../../shared/engine/net/session.ts';
import { CHROMIUM, launchBrowser, until } from '../../support/browser.ts';
import { scratchFolder, serveProcess } from '../../support/cli.ts';
import { freePort } from '../../support/free-port.ts';
import { program, ROOT, testWith } from '../../support/needs.ts';
import {
  eventually,
  expectPageAt,
  expectWholeReplay,
  joinAt,
  openRoomAt,
  SHORT_MATCH,
} from '../../support/player.ts';
import { serveCaddy, serveWith } from '../../support/programs.ts';

const DOCS = readFileSync(join(ROOT, 'docs/hosting.md'), 'utf8');
const [NGINX, CADDY] = [program('nginx'), program('caddy')];
const TOKEN = 'a-token-for-this-test';

const blockIn = (language) => DOCS.split(`\`\`\`${language}\n`)[1].split('```')[0];

function nginx(url, port, upstream) {
  const folder = scratchFolder();
  const paths = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map(
    (name) => `${name}_temp_path ${name};`,
  );
  const site = `listen 127.0.0.1:${port}; ${blockIn('nginx').replace('127.0.0.1:8080', upstream)}`;
  const config = `daemon off; pid pid; events {} http { access_log off; ${paths.join(' ')} server { ${site} } }`;
  writeFileSync(join(folder, 'config'), config);
  // Under root, its workers run as another user.
  chmodSync(folder, 0o755);
  return serveWith([NGINX.path, '-p', folder, '-c', 'config', '-e', 'stderr'], url, { env: {} });
}

function caddy(url, port, upstream) {
  const site = blockIn('caddyfile')
    .replace('example.org', `http://127.0.0.1:${port}`)
    .replace('127.0.0.1:8080', upstream);
  return serveCaddy(site, url);
}

async function serveBehind(proxy) {
  const port = await freePort();
  const origin = `http://127.0.0.1:${port}`;
  const flags = /^tumbledown (serve .*--public-url .*)$/m
    .exec(DOCS)[1]
    .replace('https://example.org', origin);
  const server = await serveProcess(flags.split(' '), { TUMBLEDOWN_ADMIN_TOKEN: TOKEN });
  const url = `${origin}/game/`;
  await proxy(url, port, `127.0.0.1:${server.port}`);
  return { origin, url };
}

for (const [need, proxy] of [
  [NGINX, nginx],
  [CADDY, caddy],
]) {
  testWith(need)(`a whole match runs through ${need.name} under /game/`, async () => {
    const { origin, url } = await serveBehind(proxy);
    const room = await openRoomAt(url, SHORT_MATCH, { origin });
    expect(room.url).toBe(`${url}#${room.code}`);
    const session = joinAt(url, { code: room.code, headers: { origin, 'x-forwarded-for': '127.0.0.9' } });
    await eventually(() => session.room);
    sendRequest(session, { type: 'start' });

    await expectPageAt(url);
    expect(await (await fetch(url)).text()).toContain(`content="${url}preview.jpg"`);
    expect((await fetch(`${origin}/game`)).url).toBe(url);
    expect((await fetch(`${url}metrics`)).status).toBe(404);
    expect((await openRoomAt(url, {}, { origin: 'https://other.test' })).status).toBe(403);
    // Over nginx's default limit, so it is the game that answers.
    const upload = await fetch(`${url}api/maps`, { method: 'POST', body: new Uint8Array(2 ** 21) });
    expect(await upload.json()).toMatchObject({ error: 'Bad Request' });
    const admin = await fetch(`${url}admin`, { headers: { authorization: `Basic ${btoa(`:${TOKEN}`)}` } });
    // The room's creator and its player, and not the address that the client claimed.
    expect((await admin.text()).match(/127\.0\.0\.\d+/g)).toEqual(['127.0.0.1', '127.0.0.1']);

    await expectWholeReplay(url, await eventually(() => session.room.result?.replay));
    expect(session.totals.desyncs).toBe(0);
  });
}

testWith(NGINX, CHROMIUM)(
  'through nginx, the page and the admin page stay under /game/',
  async ({ onTestFinished }) => {
    const { url } = await serveBehind(nginx);
    const browser = await launchBrowser();
    onTestFinished(() => browser.close());
    const context = await browser.newContext({
      viewport: { width: 800, height: 500 },
      httpCredentials: { username: 'me', password: TOKEN },
    });
    context.setDefaultTimeout(120_000);
    const strays = [];
    context.on('response', (response) => {
      if (!response.url().startsWith(url) || response.status() >= 403) strays.push(response.url());
    });
    const [page, admin] = [await context.newPage(), await context.newPage()];
    const room = await openRoomAt(url, SHORT_MATCH);
    await page.goto(room.url);
    await page.getByRole('button', { name: 'Copy link' }).click();
    await page.getByText('Copied.').waitFor();
    await page.getByLabel('Say something').press('ControlOrMeta+V');
    expect(await page.getByLabel('Say something').inputValue()).toBe(room.url);
    await page.getByRole('button', { name: 'Start', exact: true }).click();
    await until(page, ({ frame }) => frame.phase === 'play');
    expect(strays).toEqual([]);

    await admin.goto(`${url}admin`);
    await admin.getByRole('button', { name: 'Ban' }).click();
    await admin.getByRole('button', { name: 'Lift' }).waitFor();
    expect(admin.url()).toBe(`${url}admin?done=ban`);
    await page.getByText('Your address is banned').waitFor();
  },
);
