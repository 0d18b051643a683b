// Real nodes in processes of their own, on a real PostgreSQL, behind the Caddy of compose.nodes.yaml.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { serveProcess } from './cli.ts';
import { freePort } from './free-port.ts';
import { program, ROOT, testWith } from './needs.ts';
import { eventually } from './player.ts';
import { POSTGRES, queryAt, startPostgres } from './postgres.ts';
import { serveCaddy } from './programs.ts';

const NAMES = ['node1', 'node2', 'node3'];
const COMPOSE = readFileSync(join(ROOT, 'compose.nodes.yaml'), 'utf8');

export const testNodes = (...needs) => testWith(POSTGRES, program('caddy'), ...needs);

/** With `showsMetrics`, as the docs say to do for a load test. */
export async function startNodes({ showsMetrics = false } = {}) {
  const postgres = await startPostgres();
  onTestFinished(postgres.close);
  const database = await postgres.createDatabase();
  const origin = `http://127.0.0.1:${await freePort()}`;
  const nodes = await Promise.all(
    NAMES.map(async (name) => {
      const node = { name, url: `${origin}/${name}/`, port: await freePort() };
      const flags = `--public-url ${node.url} --port ${node.port} --trust-proxy 127.0.0.1 --max-per-address 500`;
      node.start = async () => {
        node.process = await serveProcess(flags.split(' '), { TUMBLEDOWN_DATABASE_URL: database });
      };
      await node.start();
      return node;
    }),
  );

  let site = /content: \|\n(.*?)\n\n/s.exec(COMPOSE)[1].replace(/\$\{DOMAIN\}/, origin);
  for (const { name, port } of nodes) site = site.replaceAll(`${name}:8080`, `127.0.0.1:${port}`);
  await serveCaddy(showsMetrics ? site.replace('respond @metrics 404', '') : site, `${origin}/`);
  for (const { url } of nodes)
    await eventually(async () => (await (await fetch(`${url}api/nodes`)).json()).length === NAMES.length);

  const query = (...args) => queryAt(database, ...args);
  return {
    url: `${origin}/`,
    nodes,
    postgres,
    database,
    query,
    /** By the database. */
    async ownerOf(code) {
      const [row] = await query('SELECT url FROM rooms JOIN nodes ON id = owner WHERE code = $1', [code]);
      return nodes.find(({ url }) => url === row?.url);
    },
  };
}
