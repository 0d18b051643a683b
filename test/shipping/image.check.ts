import { expect, test } from 'vitest';
import { freePort } from '../support/free-port.ts';
import { expectPageAt, expectWholeReplay, playMatchAt } from '../support/player.ts';
import { run, serveWith } from '../support/programs.ts';
import { buildImage } from './engines.ts';
import { expectKernelRuns } from './fire.ts';

test('the image runs without root, hosts a match, and still has its replay after a restart', async () => {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}/`;
  const { engine, config, serve, exec } = await buildImage(port);
  console.log(`Built with ${engine}.`);
  expect(Object.keys(config.Volumes)).toEqual(['/data']);
  /** The signal goes to the server itself, since buildah would end with a status of its own. */
  async function stop({ output, exited }) {
    const [, pid] = /"pid":(\d+)/.exec(output());
    // The container may be gone before the shell is.
    await run([...exec, 'sh', '-c', `kill -TERM ${pid}`]).catch(() => {});
    expect(await exited).toBe(0);
  }

  const server = await serveWith(serve, url);
  await expectPageAt(url);
  const replay = await playMatchAt(url);
  expect(await run([...exec, 'stat', '--format=%U', '/data/tumbledown.db'])).toBe('node');
  await run([...exec, ...config.Healthcheck.Test.slice(1)]);
  await expectKernelRuns([...exec, 'node', '/app/dist/server/main.js']);
  await stop(server);
  await expect(fetch(url)).rejects.toThrow();

  const restarted = await serveWith(serve, url);
  await expectWholeReplay(url, replay);
  await stop(restarted);
});
