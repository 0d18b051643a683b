// The list of drafts, from which one is opened, renamed, duplicated or deleted.
import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { MAX_TEXT_LENGTH } from '../../../shared/engine/maps/map.ts';
import { findMode } from '../../../shared/engine/mode/mode.ts';
import { registerPicture } from '../../render/physics/terrain.ts';
import { type Question, QuestionDialog } from '../../ui/layout.tsx';
import { Thumbnail, type ThumbnailSpec } from '../../ui/thumbnail.tsx';
import { beginRenaming, duplicateDraft, loadEditable, openDraft, removeDraft } from '../drafts/actions.ts';
import { type DraftInfo, MAX_DRAFTS } from '../drafts/draft.ts';
import { listDrafts } from '../drafts/store.ts';
import type { Editor } from '../editor.ts';
import { cleanText, EDITABLE_MODES, modeOf } from '../model/modes.ts';
import { ToolButton } from '../tool-button.tsx';

const TIME = new Intl.DateTimeFormat(undefined, { dateStyle: 'short', timeStyle: 'short' });

async function thumbnailOf(draftId: string): Promise<ThumbnailSpec> {
  const [{ map }, id] = [await loadEditable(draftId), `draft-${draftId}`];
  registerPicture(id, map.picture);
  return { mode: modeOf(map), map, id };
}

interface Renaming {
  readonly draft: DraftInfo;
  rename(name: string): Promise<void>;
}

/** Each letter is saved as it is typed. Escape brings the old name back. */
function NameField({ draft, rename, onDone }: Renaming & { onDone(): void }): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    input.current?.focus();
    input.current?.select();
  }, []);
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.isComposing || (event.key !== 'Enter' && event.key !== 'Escape')) return;
    event.preventDefault();
    if (event.key === 'Escape') rename(draft.name);
    onDone();
  };
  return (
    <input
      ref={input}
      aria-label="Name of the draft"
      defaultValue={draft.name}
      maxLength={MAX_TEXT_LENGTH}
      onInput={({ currentTarget }) => rename(cleanText(currentTarget.value) || draft.name)}
      onKeyDown={onKeyDown}
      onBlur={onDone}
    />
  );
}

export function Drafts({ editor, onOpened }: { editor: Editor; onOpened(): void }): JSX.Element | null {
  const [drafts, setDrafts] = useState<readonly DraftInfo[]>([]);
  const [error, setError] = useState<string>();
  const [renaming, setRenaming] = useState<Renaming>();
  const [question, setQuestion] = useState<Question>();
  const refresh = (): unknown => listDrafts().then(setDrafts);
  useEffect(() => void refresh(), [renaming]);

  async function attempt({ name }: DraftInfo, action: () => Promise<unknown>): Promise<void> {
    setError(undefined);
    await action().catch(({ message }: Error) => setError(`${name}: ${message}`));
    editor.update();
    refresh();
  }
  const open = (draft: DraftInfo): unknown =>
    attempt(draft, () => openDraft(editor, draft.id).then(onOpened));
  const rename = (draft: DraftInfo): unknown =>
    attempt(draft, async () => setRenaming({ draft, rename: await beginRenaming(editor, draft.id) }));
  const duplicate = (draft: DraftInfo): unknown => attempt(draft, () => duplicateDraft(draft.id));
  const askToDelete = (draft: DraftInfo): void =>
    setQuestion({
      title: 'Delete this draft?',
      text: `“${draft.name}” will be gone for good. Whatever you published of it stays.`,
      action: 'Delete the draft',
      onYes: () => attempt(draft, () => removeDraft(editor, draft.id)),
    });
  const dismiss = (): void => setQuestion(undefined);

  if (drafts.length === 0) return null;
  return (
    <>
      <div class="row">
        <b>Your drafts</b>
        <small class="note">
          {drafts.length} of at most {MAX_DRAFTS}, kept in this browser
        </small>
      </div>
      <ul class="map-strip drafts" aria-label="Drafts">
        {drafts.map((draft) => (
          <li key={draft.id}>
            <button
              type="button"
              class="card"
              aria-label={`Open ${draft.name}`}
              aria-pressed={draft.id === editor.draft.id}
              onClick={() => open(draft)}
            >
              <Thumbnail of={() => thumbnailOf(draft.id)} />
              <b>{draft.name}</b>
              <small>{findMode(EDITABLE_MODES, draft.mode)?.title ?? draft.mode}</small>
              <small>{TIME.format(draft.savedAt)}</small>
            </button>
            {renaming?.draft.id === draft.id ? (
              <NameField {...renaming} onDone={() => setRenaming(undefined)} />
            ) : (
              <div>
                <ToolButton icon="pencil" label={`Rename ${draft.name}`} onClick={() => rename(draft)} />
                <ToolButton icon="copy" label={`Duplicate ${draft.name}`} onClick={() => duplicate(draft)} />
                <ToolButton icon="bin" label={`Delete ${draft.name}`} onClick={() => askToDelete(draft)} />
              </div>
            )}
          </li>
        ))}
      </ul>
      <div class="map-upload">{error && <p role="alert">{error}</p>}</div>
      <hr />
      {question && <QuestionDialog question={question} onNo={dismiss} onAnswered={dismiss} />}
    </>
  );
}
