import type { Session } from '../shared/net/session.ts';
import type { Editor } from './editor/studio.ts';
import type { Renderer } from './render/projector.ts';

/** The page's state, as `tumbledown` in the browser's console. The browser tests read it too. */
export const inspected: { session?: Session; renderer?: Renderer; editor?: Editor } = {};

Object.assign(globalThis, { tumbledown: inspected });
