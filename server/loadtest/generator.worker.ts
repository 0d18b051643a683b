import { MODES } from '../../shared/modes/index.ts';
import { createClientPool } from './crowd.ts';
import { createLightClient, createReplicaClient } from './light-client.ts';
import { exposeToParent } from './processes.ts';
import { request } from './request.ts';

exposeToParent(
  createClientPool({
    openRoom: async ({ url, mode, map, options }, index) =>
      JSON.parse(await request(url, 'api/rooms', { mode, map, options, seed: index + 1 })).code,
    join: (code, context) =>
      (context.isReplica ? createReplicaClient : createLightClient)(MODES, code, context),
  }),
);
