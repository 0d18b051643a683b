// A process that runs some of the load tester's clients.
import { MODES } from '../shared/modes/index.ts';
import { createClientPool } from './loadtest/client-pool.ts';
import { TUMBLEDOWN_DRIVER } from './loadtest/clients.ts';
import { exposeToParent } from './threads/child-process.ts';

exposeToParent(createClientPool(MODES, TUMBLEDOWN_DRIVER));
