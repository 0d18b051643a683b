import { expect, test } from 'vitest';
import { expectPageAt, expectWholeReplay, playMatchAt } from '../support/player.ts';
import { freePort, run, serveWith } from '../support/programs.ts';
import { buildImage } from './engines.ts';

test('the image runs without root, hosts a match, and still has its replay after a restart', async () => {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}/`;
  const { engine, config, serve, exec } = await buildImage(port);
  console.log(`Built with ${engine}.`);
  expect(Object.keys(config.Volumes)).toEqual(['/data']);
  const stop = await serveWith(serve, url);
  await expectPageAt(url);
  const replay = await playMatchAt(url);
  expect(await run([...exec, 'stat', '--format=%U', '/data/tumbledown.db'])).toBe('node');
  await run([...exec, ...config.Healthcheck.Test.slice(1)]);
  expect(await stop()).toBe(0);
  await expect(fetch(url)).rejects.toThrow();

  await serveWith(serve, url);
  await expectWholeReplay(url, replay);
});
