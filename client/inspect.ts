import type { Session } from '../shared/net/session.ts';
import type { Projector } from './render/projector.ts';

/** The page's state, as `tumbledown` in the browser's console. The browser tests read it too. */
export const inspected: { session?: Session; projector?: Projector } = {};

Object.assign(globalThis, { tumbledown: inspected });
