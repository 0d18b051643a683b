import { MODES } from '../../shared/modes/index.ts';
import { createCrowd } from './crowd.ts';
import { joinFully } from './full-client.ts';
import { joinLightly } from './light-client.ts';
import { offer } from './processes.ts';
import { request } from './request.ts';

offer(
  createCrowd({
    openRoom: async ({ url, mode, map, options }, index) =>
      JSON.parse(await request(url, 'api/rooms', { mode, map, options, seed: index + 1 })).code,
    join: (code, role) => (role.isReplica ? joinFully : joinLightly)(MODES, code, role),
  }),
);
