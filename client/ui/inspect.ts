import type { Session } from '../../shared/engine/net/session.ts';
import type { Renderer } from '../render/renderer.ts';

/** The page's state, as `tumbledown` in the browser's console. The browser tests read it too. */
export const inspected: { session?: Session; renderer?: Renderer } & Partial<
  Record<'source' | 'devices' | 'editor' | 'lesson', object>
> = {};

Object.assign(globalThis, { tumbledown: inspected });
