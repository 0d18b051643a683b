// The editor in a page: its state, its camera, and the saving and checking that follow each change.
import * as v from 'valibot';
import { clamp } from '../../shared/engine/math/scalar.ts';
import { mix, type Vec2, vec } from '../../shared/engine/math/vec2.ts';
import { defineStored } from '../storage/stored.ts';
import type { PreviewCamera } from '../ui/map-preview.ts';
import { type Draft, type DraftChange, revise } from './drafts/draft.ts';
import { listDrafts, saveDraft } from './drafts/store.ts';
import { checkDraft, type DraftCheck } from './model/modes.ts';
import { createEditorState, currentMap, type EditorState } from './model/state.ts';
import type { Playtest } from './playtest/playtest.ts';

const FORKED =
  'Another tab has changed this draft, so your version is now a draft of its own. Both are kept.';
const NO_CAMERA: PreviewCamera = { centre: vec(0, 0), scale: 1 };
const SCALES = { min: 1, max: 128 };
/** A check waits at least this long, and several times as long as the last one took, so drawing stays smooth. */
const CHECK_WAIT = { ms: 60, factor: 5 };

/** The draft that this tab has open. Its writer finds it even if a conflict has given it another id. */
export const lastOpened = defineStored({
  name: 'open-draft',
  version: 1,
  schema: v.nullable(v.object({ id: v.string(), writer: v.string() })),
  fallback: null,
  area: 'sessionStorage',
});

export interface Editor {
  readonly state: EditorState;
  /** The open draft, as it was last saved. */
  draft: Draft;
  /** While this is null, the camera fits the whole map into the window. */
  chosenCamera: PreviewCamera | null;
  /** The camera of the last frame drawn. */
  camera: PreviewCamera;
  /** The mouse, in tiles. It is null for a finger, or a mouse that is elsewhere. */
  pointer: Vec2 | null;
  /** The check may be a moment behind the map. */
  check: DraftCheck;
  showsForecast: boolean;
  playtest: Playtest | null;
  /** If set, dragging a selection copies it. Alt does the same, but a phone has none. */
  copiesSelection: boolean;
  notice: string | null;
  /** Counts changes, so that the picture is drawn only when it would differ. */
  changes: number;
  /** Call it after changing anything here, or give it the change to make. */
  update(change?: () => void): void;
}

export function createEditor(draft: Draft, redraw: () => void): Editor {
  const { map } = draft;
  let shown = map;
  let isCheckDue = false;
  let checkMs = 0;
  const checkNow = (): void => {
    const start = performance.now();
    isCheckDue = false;
    editor.check = checkDraft(currentMap(editor.state));
    checkMs = performance.now() - start;
    editor.update();
  };
  const editor: Editor = {
    state: createEditorState(map),
    draft,
    chosenCamera: null,
    camera: NO_CAMERA,
    pointer: null,
    check: checkDraft(map),
    showsForecast: true,
    playtest: null,
    copiesSelection: false,
    notice: null,
    changes: 0,
    update(change) {
      change?.();
      const { state } = editor;
      const next = state.history.map;
      if (next.mode !== shown.mode || next.width !== shown.width || next.height !== shown.height)
        Object.assign(editor, { chosenCamera: null, camera: NO_CAMERA, check: checkDraft(next) });
      shown = next;
      if (!state.pending) saveMap(editor);
      if (editor.check.map !== currentMap(state) && !isCheckDue) {
        isCheckDue = true;
        setTimeout(checkNow, Math.max(CHECK_WAIT.ms, checkMs * CHECK_WAIT.factor));
      }
      editor.changes++;
      redraw();
    },
  };
  noteOpened(draft);
  return editor;
}

const noteOpened = ({ id, writer }: Draft): void => lastOpened.set({ id, writer });

/** Saves a change to the open draft's record, such as the id under which it has been published. */
export async function changeDraft(editor: Editor, change: DraftChange): Promise<void> {
  editor.draft = revise(editor.draft, change);
  await saveDraft(editor.draft);
  const drafts = await listDrafts();
  const { id, writer } = editor.draft;
  const stored = drafts.find((draft) => draft.writer === writer);
  if (stored && stored.id !== id) {
    Object.assign(editor, { draft: { ...editor.draft, id: stored.id }, notice: FORKED });
    noteOpened(editor.draft);
  }
  editor.update();
}

/** `update` calls this after each finished edit. Call it to save one that is still under way. */
export function saveMap(editor: Editor): void {
  const map = currentMap(editor.state);
  if (map !== editor.draft.map) changeDraft(editor, { map });
}

/** Turns to another draft, with an undo history of its own. */
export function showDraft(editor: Editor, draft: Draft): void {
  saveMap(editor);
  closePlaytest(editor);
  Object.assign(editor.state, createEditorState(draft.map));
  Object.assign(editor, { draft, chosenCamera: null, check: checkDraft(draft.map) });
  noteOpened(draft);
  editor.update();
}

export function closePlaytest(editor: Editor): void {
  editor.playtest?.stop();
  editor.playtest = null;
}

/** Shows a message over the map, or with null removes it. */
export function notify(editor: Editor, notice: string | null): void {
  editor.notice = notice;
  editor.update();
}

/** The middle of the picture stays on the map, so that the map cannot be lost. */
export function lookAt(editor: Editor, { x, y }: Vec2, scale = editor.camera.scale): void {
  const { width, height } = currentMap(editor.state);
  editor.chosenCamera = { centre: vec(clamp(x, 0, width), clamp(y, 0, height)), scale };
  editor.camera = editor.chosenCamera;
  editor.changes++;
}

export function fitMap(editor: Editor): void {
  editor.chosenCamera = null;
}

/** `about` keeps its place on the screen. */
export function zoom(editor: Editor, factor: number, about = editor.camera.centre): void {
  const { centre, scale } = editor.camera;
  const next = clamp(scale * factor, SCALES.min, SCALES.max);
  lookAt(editor, mix(about, centre, scale / next), next);
}
