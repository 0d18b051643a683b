import type { Session } from '../shared/net/session.ts';
import type { Studio } from './editor/studio.ts';
import type { Projector } from './render/projector.ts';

/** The page's state, as `tumbledown` in the browser's console. The browser tests read it too. */
export const inspected: { session?: Session; projector?: Projector; editor?: Studio } = {};

Object.assign(globalThis, { tumbledown: inspected });
