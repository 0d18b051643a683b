import { copyFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { scratchFolder } from '../../support/cli.ts';
import { ROOT } from '../../support/needs.ts';
import { startServer } from '../../support/server.ts';

async function serve(options) {
  const clientDir = scratchFolder();
  copyFileSync(join(ROOT, 'client/index.html'), join(clientDir, 'index.html'));
  const server = await startServer({ clientDir, ...options });
  onTestFinished(server.close);
  const pageWith = async (headers, url = '/') => (await server.app.inject({ url, headers })).body;
  return { server, pageWith };
}

const imageIn = (page) => /<meta property="og:image" content="([^"]*)" \/>/.exec(page)[1];

test('the preview’s picture has an absolute address, and the page is the same for every room', async () => {
  const { server, pageWith } = await serve({ trustProxy: ['127.0.0.1'] });
  const page = await pageWith({ host: 'game.test:8080' });
  expect(page).toContain('<meta property="og:title" content="Tumbledown"');
  expect(imageIn(page)).toBe('http://game.test:8080/preview.jpg');
  expect(statSync(join(ROOT, 'client/public/preview.jpg')).size).toBeLessThan(100_000);
  const proxied = { host: 'inner:1', 'x-forwarded-host': 'game.test', 'x-forwarded-proto': 'https' };
  expect(imageIn(await pageWith(proxied, '/index.html'))).toBe('https://game.test/preview.jpg');
  const { code } = await server.openRoom({});
  expect(await pageWith({ host: 'game.test:8080' }, `/?${code}`)).toBe(page);
});

test('with --public-url, the picture is under that path whatever the Host header says', async () => {
  const { pageWith } = await serve({ publicUrl: 'https://game.test/play/' });
  expect(imageIn(await pageWith({ host: 'other.test' }))).toBe('https://game.test/play/preview.jpg');
});

test('a Host header stays text', async () => {
  const { pageWith } = await serve();
  const [plain, odd] = [await pageWith({ host: 'a' }), await pageWith({ host: `a"><b>$'&lt;` })];
  expect(imageIn(odd)).toBe("http://a%22%3E%3Cb%3E$'%26lt;/preview.jpg");
  expect(odd.split(imageIn(odd))).toEqual(plain.split(imageIn(plain)));
});
