// Copy and paste, between drafts and tabs. A page on plain HTTP cannot read the system's clipboard from a button,
// so the editor keeps one of its own in IndexedDB.
import { get, set } from 'idb-keyval';
import * as v from 'valibot';
import type { GameMap } from '../../shared/engine/maps/map.ts';
import { STORED_MAP } from './drafts/draft.ts';
import { type Editor, notify } from './editor.ts';
import { clipOfArea, clipOfThing } from './model/clips.ts';
import { currentMap, deleteSelection, paste } from './model/state.ts';

const CLIP_KEY = 'tumbledown.clip.1';

/** The latest clip, until the browser has stored it. */
let unstored: GameMap | undefined;

export async function copySelection(editor: Editor): Promise<void> {
  const [{ selection }, map] = [editor.state, currentMap(editor.state)];
  if (!selection) return notify(editor, 'Select something to copy first.');
  const clip =
    'area' in selection ? clipOfArea(map, selection.area) : clipOfThing(map, map.things[selection.thing]);
  unstored = clip;
  try {
    await set(CLIP_KEY, clip);
    if (unstored === clip) unstored = undefined;
  } catch {
    notify(editor, 'The browser will not store the copy, so only this tab can paste it.');
  }
}

export function cutSelection(editor: Editor): void {
  copySelection(editor);
  deleteSelection(editor.state);
}

async function readClip(): Promise<GameMap | undefined> {
  try {
    return unstored ?? v.parse(STORED_MAP, await get(CLIP_KEY));
  } catch {
    return undefined;
  }
}

/** The clip lands under the mouse, or else in the middle of the picture. */
export async function pasteSelection(editor: Editor): Promise<void> {
  const clip = await readClip();
  if (!clip) return notify(editor, 'There is nothing to paste. Select something in any draft, and copy it.');
  notify(editor, paste(editor.state, clip, editor.pointer ?? editor.camera.centre) ?? null);
}
