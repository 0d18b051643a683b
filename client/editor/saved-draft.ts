// The draft outlives the page in IndexedDB, since one with a picture is too large for localStorage.

import { get, set } from 'idb-keyval';
import * as v from 'valibot';
import type { GameMap } from '../../shared/maps/map.ts';
import { mapProblems } from '../../shared/maps/validate.ts';
import { findMode } from '../../shared/modes/mode.ts';
import { EDITABLE_MODES } from './model/modes.ts';

const DRAFT_KEY = 'tumbledown.draft.1';

const DRAFT = v.object({
  mode: v.string(),
  name: v.string(),
  author: v.string(),
  width: v.number(),
  height: v.number(),
  rows: v.array(v.string()),
  things: v.array(
    v.object({
      kind: v.string(),
      x: v.number(),
      y: v.number(),
      values: v.optional(v.record(v.string(), v.number())),
    }),
  ),
  settings: v.record(v.string(), v.string()),
  terrain: v.optional(v.instance(Uint16Array)),
  picture: v.optional(v.instance(Uint8Array)),
});

export const saveDraft = async (map: GameMap): Promise<void> => set(DRAFT_KEY, map);

/** Undefined if there is none, if the browser refuses, or if it does not fit its mode's palette. */
export async function loadDraft(): Promise<GameMap | undefined> {
  try {
    const map = v.parse(DRAFT, await get(DRAFT_KEY));
    const mode = findMode(EDITABLE_MODES, map.mode);
    const plain = { ...map, name: 'Draft', author: '' };
    return mode && mapProblems(plain, mode, 'editing').length === 0 ? map : undefined;
  } catch {
    return undefined;
  }
}
