import { MODES } from '../shared/modes/index.ts';
import { createClientPool } from './loadtest/client-pool.ts';
import { createLightClient, createReplicaClient } from './loadtest/clients.ts';
import { request } from './loadtest/request.ts';
import { exposeToParent } from './loadtest/subprocess.ts';

exposeToParent(
  createClientPool({
    openRoom: async ({ url, mode, map, options }, index) =>
      JSON.parse(await request(url, 'api/rooms', { mode, map, options, seed: index + 1 })).code,
    join: (code, context) =>
      (context.isReplica ? createReplicaClient : createLightClient)(MODES, code, context),
  }),
);
