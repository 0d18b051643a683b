// What can be done with drafts. Each action that can fail throws an error whose message is fit to show.
import { type GameMap, MAX_TEXT_LENGTH } from '../../../shared/engine/maps/map.ts';
import { mapProblems } from '../../../shared/engine/maps/validate.ts';
import { settings } from '../../storage/settings.ts';
import { asDraft } from '../../ui/drafts.ts';
import { type Editor, lastOpened, showDraft } from '../editor.ts';
import { EDITABLE_MODES, modeOf, newDraft, UNNAMED } from '../model/modes.ts';
import { currentMap, edit } from '../model/state.ts';
import { createDraft, type Draft, type DraftOrigin, freeName, MAX_DRAFTS, revise } from './draft.ts';
import { deleteDraft, listDrafts, loadDraft, recoverDrafts, saveDraft } from './store.ts';

/** It stands in while there is no draft, and is saved only once it has been changed. */
export const placeholderDraft = (): Draft => createDraft(newDraft(EDITABLE_MODES[0], settings().name.trim()));

/** Refuses a draft that does not fit its mode's palette, which no view could draw. */
export async function loadEditable(id: string): Promise<Draft> {
  const draft = await loadDraft(id);
  const [problem] = mapProblems({ ...draft.map, name: UNNAMED, author: '' }, modeOf(draft.map), 'editing');
  if (problem) throw new Error(problem.message);
  return draft;
}

export interface FirstDraft {
  readonly draft?: Draft;
  /** Says why the draft that should have opened did not. */
  readonly error?: string;
}

/** The draft that this tab had open, or else the one that was changed last. */
export async function loadFirstDraft(): Promise<FirstDraft> {
  await recoverDrafts();
  const [drafts, last] = [await listDrafts(), lastOpened.get()];
  const info =
    drafts.find(({ writer }) => writer === last?.writer) ??
    drafts.find(({ id }) => id === last?.id) ??
    drafts[0];
  if (!info) return {};
  return loadEditable(info.id).then(
    (draft) => ({ draft }),
    ({ message }: Error) => ({ error: `${info.name} cannot be opened. ${message}` }),
  );
}

export async function addDraft(map: GameMap, origin: DraftOrigin, isNumbered: boolean): Promise<Draft> {
  const drafts = await listDrafts();
  if (drafts.length >= MAX_DRAFTS)
    throw new Error(`A browser keeps at most ${MAX_DRAFTS} drafts. Delete one to make room.`);
  const name = isNumbered ? freeName(map.name, drafts, MAX_TEXT_LENGTH) : map.name;
  const draft = createDraft({ ...map, name }, origin);
  await saveDraft(draft);
  return draft;
}

/** Opens any map as a new draft. The draft that was open stays among the others. */
export async function openAsDraft(editor: Editor, map: GameMap, origin?: DraftOrigin): Promise<void> {
  showDraft(editor, await addDraft(asDraft(modeOf(map), map), origin, map.name === UNNAMED));
}

export async function openDraft(editor: Editor, id: string): Promise<void> {
  const draft = await loadEditable(id);
  // The open draft keeps its undo history, unless another tab has changed it.
  if (id !== editor.draft.id || draft.savedAt !== editor.draft.savedAt) showDraft(editor, draft);
}

export async function duplicateDraft(id: string): Promise<void> {
  const { map, origin } = await loadDraft(id);
  await addDraft(map, origin, true);
}

/** Returns a function that renames the draft, and can be called for each letter that is typed. */
export async function beginRenaming(editor: Editor, id: string): Promise<(name: string) => Promise<void>> {
  let draft = await loadDraft(id);
  return async (name) => {
    if (id === editor.draft.id)
      return editor.update(() => edit(editor.state, { ...currentMap(editor.state), name }));
    draft = revise(draft, { map: { ...draft.map, name } });
    await saveDraft(draft);
  };
}

export async function removeDraft(editor: Editor, id: string): Promise<void> {
  await deleteDraft(id);
  if (id === editor.draft.id) showDraft(editor, (await loadFirstDraft()).draft ?? placeholderDraft());
}
