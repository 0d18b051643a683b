// The page's one list of modes. Each is a separate download, so a page fetches only those that it shows.
import type { Mode } from '../../shared/engine/mode/mode.ts';
import type { Options } from '../../shared/engine/world/world.ts';
import hat from '../assets/icon.svg';
import type { View } from '../render/view.ts';
import { SHORTCUT as WILDFIRE_SHORTCUT } from './wildfire/shortcut.ts';

/** A second one-click game, which the home page offers on the mode's card. */
export interface Shortcut {
  readonly label: string;
  readonly map: string;
  readonly options: Options;
}

interface ModeModules {
  view(): Promise<{ VIEW: View }>;
  /** Only the thumbnails of maps need more of a mode than its view. Without this, they stay blank. */
  mode?(): Promise<Record<string, unknown>>;
  readonly shortcut?: Shortcut;
}

const MODULES: Readonly<Record<string, ModeModules>> = {
  corners: {
    view: () => import('./corners/view.ts'),
    mode: () => import('../../shared/modes/corners/mode.ts'),
  },
  caves: {
    view: () => import('./caves/view.ts'),
    mode: () => import('../../shared/modes/caves/mode.ts'),
  },
  ricochet: {
    view: () => import('./ricochet/view.ts'),
    mode: () => import('../../shared/modes/ricochet/mode.ts'),
  },
  archery: {
    view: () => import('./archery/view.ts'),
    mode: () => import('../../shared/modes/archery/mode.ts'),
  },
  swing: {
    view: () => import('./swing/view.ts'),
    mode: () => import('../../shared/modes/swing/mode.ts'),
  },
  wildfire: {
    view: () => import('./wildfire/view.ts'),
    mode: () => import('../../shared/modes/wildfire/mode.ts'),
    shortcut: WILDFIRE_SHORTCUT,
  },
};

const CARDS = import.meta.glob<string>('./*/card.svg', { eager: true, query: '?url', import: 'default' });
const RETRY_MS = 3000;

const loaded = new Map<string, View>();
const askedAtMs = new Map<string, number>();

/** The address of a mode's picture for menus. A mode without a card.svg gets the game's icon. */
export const cardOf = (mode: string): string => CARDS[`./${mode}/card.svg`] ?? hat;

export const shortcutOf = (mode: string): Shortcut | undefined => MODULES[mode]?.shortcut;

/** Rejects if the page has no such view, or its chunk cannot be fetched. */
export async function loadView(mode: string): Promise<View> {
  if (!Object.hasOwn(MODULES, mode)) throw new Error(`This page has no view of the mode "${mode}".`);
  const { VIEW } = await MODULES[mode].view();
  loaded.set(mode, VIEW);
  return VIEW;
}

/** For a caller that asks every frame. It starts the download, and returns undefined until that is done. */
export function viewIfLoaded(mode: string, onFailure?: () => void): View | undefined {
  if (!loaded.has(mode) && performance.now() - (askedAtMs.get(mode) ?? -Infinity) > RETRY_MS) {
    askedAtMs.set(mode, performance.now());
    loadView(mode).catch(() => onFailure?.());
  }
  return loaded.get(mode);
}

export async function loadMode(name: string): Promise<Mode | undefined> {
  const exported = Object.values((await MODULES[name]?.mode?.()) ?? {}) as Mode[];
  return exported.find(({ rules }) => rules?.name === name);
}
