import type { View } from './view.ts';

/** By mode. A page downloads only those that it plays. */
export const VIEWS: Readonly<Record<string, () => Promise<{ VIEW: View }>>> = {
  corners: () => import('./corners/view.ts'),
  caves: () => import('./caves/view.ts'),
  ricochet: () => import('./ricochet/view.ts'),
  archery: () => import('./archery/view.ts'),
  swing: () => import('./swing/view.ts'),
  wildfire: () => import('./wildfire/view.ts'),
};

const CARDS = import.meta.glob<string>('./*/card.svg', { eager: true, query: '?url', import: 'default' });

export function cardOf(mode: string): string | undefined {
  return CARDS[`./${mode}/card.svg`];
}
