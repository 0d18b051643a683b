// Opening a listed map as a draft, at #editor/ID.
import { type GameMap, MAX_TEXT_LENGTH } from '../../../shared/engine/maps/map.ts';
import { requireMode } from '../../../shared/engine/mode/mode.ts';
import { fetchListing } from '../../net/gallery.ts';
import { settings } from '../../storage/settings.ts';
import { asDraft } from '../../ui/drafts.ts';
import { fetchMap } from '../../ui/thumbnail.tsx';
import { EDITABLE_MODES, modeOf } from '../model/modes.ts';
import { addDraft, type FirstDraft, loadFirstDraft } from './actions.ts';
import { type Draft, revise } from './draft.ts';
import { saveDraft } from './store.ts';

const MAX_ORIGIN_NAME = 20;

function shorten(text: string, maxLength: number): string {
  if (text.length <= maxLength) return text;
  // A character's first half is of no use without its second.
  return `${text.slice(0, maxLength - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

/** The credit is in the author's line, so that it stays with the map in a file, a lobby and the gallery. */
export function credited(map: GameMap, ownName: string): GameMap {
  const origin = `${shorten(map.name, MAX_ORIGIN_NAME)}${map.author && ` by ${map.author}`}`;
  return { ...map, author: shorten(`${ownName || 'Gnome'}, after ${origin}`, MAX_TEXT_LENGTH) };
}

async function draftOfListed(id: string): Promise<Draft> {
  const { mode, name, author, mine } = await fetchListing(id);
  const fetched = await fetchMap(requireMode(EDITABLE_MODES, mode), id, 1);
  const map = asDraft(modeOf(fetched), fetched);
  if (!mine) return addDraft(credited(map, settings().name.trim()), { id, name, author }, false);
  const draft = revise(await addDraft(map, undefined, false), { publishedId: id });
  await saveDraft(draft);
  return draft;
}

/** If the map cannot be opened, the editor says why, and shows the draft that it would have shown anyway. */
export async function loadListedDraft(id: string): Promise<FirstDraft> {
  // A reload must not make a second draft.
  history.replaceState(null, '', '#editor');
  const first = await loadFirstDraft();
  return draftOfListed(id).then(
    (draft) => ({ draft }),
    ({ message }: Error) => ({ ...first, error: message }),
  );
}
