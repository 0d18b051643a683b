// The editor in a page: its state, its camera, and the saving and checking that follow each change.
import { get, set } from 'idb-keyval';
import * as v from 'valibot';
import type { GameMap } from '../../shared/engine/maps/map.ts';
import { mapProblems } from '../../shared/engine/maps/validate.ts';
import { clamp } from '../../shared/engine/math/scalar.ts';
import { mix, type Vec2, vec } from '../../shared/engine/math/vec2.ts';
import { findMode } from '../../shared/engine/mode/mode.ts';
import type { PreviewCamera } from '../ui/map-preview.ts';
import { checkDraft, type DraftCheck, EDITABLE_MODES } from './model/modes.ts';
import { createEditorState, currentMap, type EditorState } from './model/state.ts';

const UNSAVED = 'This browser will not keep the draft. Export it before you leave.';
const NO_CAMERA: PreviewCamera = { centre: vec(0, 0), scale: 1 };
const SCALES = { min: 1, max: 128 };
/** A check waits at least this long, and several times as long as the last one took, so drawing stays smooth. */
const CHECK_WAIT = { ms: 60, factor: 5 };
/** The draft is kept in IndexedDB, since one with a picture is too large for localStorage. */
const DRAFT_KEY = 'tumbledown.draft.1';

const THING = v.object({
  kind: v.string(),
  x: v.number(),
  y: v.number(),
  values: v.optional(v.record(v.string(), v.number())),
});
const DRAFT = v.object({
  mode: v.string(),
  name: v.string(),
  author: v.string(),
  width: v.number(),
  height: v.number(),
  rows: v.array(v.string()),
  things: v.array(THING),
  settings: v.record(v.string(), v.string()),
  terrain: v.optional(v.instance(Uint16Array)),
  picture: v.optional(v.instance(Uint8Array)),
});

/** It is `async` so that a browser that refuses storage at once also gives a rejection. */
const saveDraft = async (map: GameMap): Promise<void> => set(DRAFT_KEY, map);

/** Returns undefined if there is no draft, if the browser refuses, or if it does not fit its mode's palette. */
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

export interface Editor {
  readonly state: EditorState;
  /** While this is null, the camera fits the whole map into the window. */
  chosenCamera: PreviewCamera | null;
  /** The camera of the last frame drawn. */
  camera: PreviewCamera;
  /** The mouse, in tiles. It is null for a finger, or a mouse that is elsewhere. */
  pointer: Vec2 | null;
  /** The check may be a moment behind the map. */
  check: DraftCheck;
  showsForecast: boolean;
  /** If set, dragging a selection copies it. Alt does the same, but a phone has none. */
  copiesSelection: boolean;
  notice: string | null;
  /** Counts changes, so that the picture is drawn only when it would differ. */
  changes: number;
  /** Call it after changing anything here, or give it the change to make. */
  update(change?: () => void): void;
}

export function createEditor(map: GameMap, redraw: () => void): Editor {
  let saved = map;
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
    chosenCamera: null,
    camera: NO_CAMERA,
    pointer: null,
    check: checkDraft(map),
    showsForecast: true,
    copiesSelection: false,
    notice: null,
    changes: 0,
    update(change) {
      change?.();
      const { state } = editor;
      const draft = state.history.map;
      if (draft.mode !== saved.mode || draft.width !== saved.width || draft.height !== saved.height)
        Object.assign(editor, { chosenCamera: null, camera: NO_CAMERA, check: checkDraft(draft) });
      if (draft !== saved) saveDraft(draft).catch(() => notify(editor, UNSAVED));
      saved = draft;
      if (editor.check.map !== currentMap(state) && !isCheckDue) {
        isCheckDue = true;
        setTimeout(checkNow, Math.max(CHECK_WAIT.ms, checkMs * CHECK_WAIT.factor));
      }
      editor.changes++;
      redraw();
    },
  };
  return editor;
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
