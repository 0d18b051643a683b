import { expect } from 'vitest';
import { tumbledown } from '../support/cli.ts';
import { startNodes, testNodes } from '../support/nodes.ts';
import { eventually } from '../support/player.ts';

const ROOMS = 6;
const LOAD = `--mode ricochet --map shed --option seconds=240 --rooms ${ROOMS} --players 3 --replicas 12 --seconds 70`;
const RECORDINGS = `SELECT match_id AS id, MAX(to_tick) AS tick, MAX(to_tick) = SUM(to_tick - from_tick) AS "isWhole"
  FROM segments GROUP BY match_id ORDER BY match_id`;

testNodes()(
  'restarting all three nodes in turn under load ends no match and shows no desync',
  async ({ annotate }) => {
    const { url, nodes, query } = await startNodes({ showsMetrics: true });
    /** Resolves once every room has recorded so much more play. */
    async function playFor(ticks) {
      const from = await query(RECORDINGS);
      return eventually(async () => {
        const now = await query(RECORDINGS);
        return (
          now.length === ROOMS && now.every(({ tick }, at) => tick > (from[at]?.tick ?? 0) + ticks) && now
        );
      });
    }
    const load = tumbledown(['loadtest', url, ...LOAD.split(' '), '--json']);
    const matches = (await playFor(180)).map(({ id }) => ({ id, isWhole: true }));

    for (const node of nodes) {
      const owners = async () =>
        (await query('SELECT url FROM rooms JOIN nodes ON id = owner')).map((row) => row.url);
      expect(await owners()).toContain(node.url);
      expect(await node.process.stop('SIGTERM')).toBe(0);
      // By the time that it has gone, its rooms are the others'.
      expect((await owners()).filter((owner) => owner !== node.url)).toHaveLength(ROOMS);
      await node.start();
      expect(await playFor(120)).toMatchObject(matches);
    }

    const { stdout, stderr } = await load;
    expect(stderr).not.toContain('error:');
    const { desyncs, disconnects, moves, clients, tickHz } = JSON.parse(stdout);
    await annotate(`${clients} clients made ${moves} moves, at ${tickHz.toFixed(1)} Hz.`);
    expect({ desyncs, disconnects }).toEqual({ desyncs: 0, disconnects: 0 });
    expect(moves).toBeGreaterThanOrEqual(clients);
  },
);
