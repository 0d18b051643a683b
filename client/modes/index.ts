import type { View } from '../render/view.ts';

/** By mode. A page downloads only those that it plays. */
export const VIEWS: Readonly<Record<string, () => Promise<{ VIEW: View }>>> = {
  corners: () => import('./corners/view.ts'),
  caves: () => import('./caves/view.ts'),
  ricochet: () => import('./ricochet/view.ts'),
  archery: () => import('./archery/view.ts'),
  swing: () => import('./swing/view.ts'),
  wildfire: () => import('./wildfire/view.ts'),
};

const CARDS = import.meta.glob<string>('../render/*/card.svg', {
  eager: true,
  query: '?url',
  import: 'default',
});

export function cardOf(mode: string): string | undefined {
  return CARDS[`../render/${mode}/card.svg`];
}

const RETRY_MS = 3000;

const loaded = new Map<string, View>();
const askedAtMs = new Map<string, number>();

/** Rejects if the page has no such view, or its chunk cannot be fetched. */
export async function loadView(mode: string): Promise<View> {
  if (!Object.hasOwn(VIEWS, mode)) throw new Error(`This page has no view of the mode "${mode}".`);
  const { VIEW } = await VIEWS[mode]();
  loaded.set(mode, VIEW);
  return VIEW;
}

/** For a caller that asks every frame: undefined until it has loaded. */
export function viewIfLoaded(mode: string, onFailure?: () => void): View | undefined {
  if (!loaded.has(mode) && performance.now() - (askedAtMs.get(mode) ?? -Infinity) > RETRY_MS) {
    askedAtMs.set(mode, performance.now());
    loadView(mode).catch(() => onFailure?.());
  }
  return loaded.get(mode);
}
