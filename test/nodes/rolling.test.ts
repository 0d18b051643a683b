import { setTimeout as delay } from 'node:timers/promises';
import { expect } from 'vitest';
import { tumbledown } from '../support/cli.ts';
import { startNodes, testNodes } from '../support/nodes.ts';
import { eventually, expectWholeReplay } from '../support/player.ts';

const ROOMS = 6;
const LOAD = `--mode ricochet --map shed --option seconds=20 --rooms ${ROOMS} --players 3 --replicas 12 --seconds 60`;

testNodes()(
  'restarting all three nodes in turn under load ends no match and shows no desync',
  async ({ annotate }) => {
    const { url, nodes, query } = await startNodes({ showsMetrics: true });
    const running = async () =>
      (
        await query(
          'SELECT match_id FROM segments GROUP BY match_id HAVING MAX(to_tick) > 180 ORDER BY match_id',
        )
      ).map((row) => row.match_id);
    const load = tumbledown(['loadtest', url, ...LOAD.split(' '), '--json']);
    await eventually(async () => (await running()).length === ROOMS);
    const matches = await running();

    for (const node of nodes) {
      expect(
        await query('SELECT 1 FROM rooms JOIN nodes ON id = owner WHERE url = $1', [node.url]),
      ).not.toEqual([]);
      expect(await node.process.stop('SIGTERM')).toBe(0);
      // By the time that it has gone, its rooms are the others'.
      const owners = await query('SELECT url FROM rooms JOIN nodes ON id = owner');
      expect(owners.filter((owner) => owner.url !== node.url)).toHaveLength(ROOMS);
      await node.start();
      await delay(4000);
    }
    expect(await query('SELECT id FROM matches')).not.toHaveLength(ROOMS);

    const { stdout, stderr } = await load;
    expect(stderr).not.toContain('error:');
    const { desyncs, disconnects, moves, clients, tickHz } = JSON.parse(stdout);
    await annotate(`${clients} clients made ${moves} moves, at ${tickHz.toFixed(1)} Hz.`);
    expect({ desyncs, disconnects }).toEqual({ desyncs: 0, disconnects: 0 });
    expect(moves).toBeGreaterThanOrEqual(clients);
    for (const id of matches) await expectWholeReplay(url, id);
  },
);
