// Text that has been typed and not yet sent. A phone may discard the tab while its owner is in another app.
import * as v from 'valibot';
import { defineStored } from './stored.ts';

export type TextBox = 'chat' | 'name' | 'code';

const unsent = defineStored({
  name: 'unsent',
  version: 1,
  schema: v.record(v.string(), v.string()),
  fallback: {},
  area: 'sessionStorage',
});

export const unsentText = (box: TextBox): string => unsent.get()[box] ?? '';

export function keepUnsent(box: TextBox, text: string): void {
  unsent.set({ ...unsent.get(), [box]: text });
}
