// The drafts of this browser. They are in IndexedDB, since one with a picture is too large for localStorage.
// A draft that has not been written, because the write is under way or has failed, is served from memory.
import { createStore, del, get, promisifyRequest } from 'idb-keyval';
import * as v from 'valibot';
import { contentHash, type GameMap } from '../../../shared/engine/maps/map.ts';
import { backUp, dropBackups, readBackups } from './backup.ts';
import {
  createDraft,
  DRAFT_INFO,
  type Draft,
  type DraftInfo,
  idToStore,
  STORED_MAP,
  supersedes,
  takeOver,
} from './draft.ts';

/** These are idb-keyval's default names, under which release 0.1.0 kept its one draft. */
const database = createStore('keyval-store', 'keyval');
const SINGLE_DRAFT_KEY = 'tumbledown.draft.1';
const LIST_KEY = 'tumbledown.drafts.1';
const LIST = v.optional(v.array(DRAFT_INFO), []);

const mapKey = (id: string): string => `${LIST_KEY}/${id}`;

let unwritten: readonly Draft[] = [];
let failure: Error | undefined;
let writes: Promise<unknown> = Promise.resolve();

/** Says why some draft exists only in this page, or returns undefined if all is well. */
export function storageProblem(): string | undefined {
  if (!failure || unwritten.length === 0) return undefined;
  return failure.name === 'QuotaExceededError'
    ? 'This browser’s storage is full, so your changes are not saved. Export them, or delete a draft.'
    : 'This browser refuses to save drafts. Export yours before you leave.';
}

/** Reads the list and writes the changed one in one transaction, so that no other tab comes between. */
async function changeList(change: (list: DraftInfo[], store: IDBObjectStore) => DraftInfo[]): Promise<void> {
  await database('readwrite', async (store) => {
    store.put(change(v.parse(LIST, await promisifyRequest(store.get(LIST_KEY))), store), LIST_KEY);
    await promisifyRequest(store.transaction);
  });
}

async function write(draft: Draft): Promise<void> {
  const { map, ...info } = draft;
  await changeList((list, store) => {
    const id = idToStore(list, info);
    if (id === undefined) return list;
    store.put(map, mapKey(id));
    return [...list.filter((other) => other.id !== id), { ...info, id }];
  });
  unwritten = unwritten.filter((other) => other !== draft);
  dropBackups(draft);
}

async function writeAll(): Promise<void> {
  let latest: Error | undefined;
  for (const draft of unwritten)
    await write(draft).catch((error) => {
      latest = error ?? new Error('The transaction was aborted.');
    });
  failure = latest;
}

function remember(draft: Draft): void {
  if (unwritten.some((other) => supersedes(other, draft))) return;
  unwritten = [...unwritten.filter((other) => !supersedes(draft, other)), draft];
}

/** Writes follow each other, so the versions that are made during one cost only one more. */
function flush(): Promise<unknown> {
  writes = writes.then(writeAll);
  return writes;
}

/** It never rejects: `storageProblem` tells of a failure, and each later save tries again. */
export async function saveDraft(draft: Draft): Promise<void> {
  remember(draft);
  await flush();
}

const read = async (key: string): Promise<unknown> => get(key, database);

/** The most recently changed comes first. */
export async function listDrafts(): Promise<DraftInfo[]> {
  await writes;
  const waiting = unwritten;
  const stored = await read(LIST_KEY)
    .then((list) => v.parse(LIST, list))
    .catch(() => []);
  const byId = new Map([...stored, ...waiting].map((draft) => [draft.id, draft]));
  return [...byId.values()].sort((a, b) => b.savedAt - a.savedAt);
}

/** Returns the draft with a new writer. Throws an error whose message is fit to show. */
export async function loadDraft(id: string): Promise<Draft> {
  await writes;
  const waiting = unwritten.filter((draft) => draft.id === id).at(-1);
  if (waiting) return takeOver(waiting, false);
  const [list, stored] = await database('readonly', (store) =>
    Promise.all([LIST_KEY, mapKey(id)].map((key) => promisifyRequest(store.get(key)))),
  );
  const info = v.parse(LIST, list).find((draft) => draft.id === id);
  if (!info) throw new Error('It has been deleted in another tab.');
  if (!v.is(STORED_MAP, stored)) throw new Error('What the browser has stored of it is damaged.');
  return takeOver({ ...info, map: stored }, true);
}

export async function deleteDraft(id: string): Promise<void> {
  await writes;
  const waiting = unwritten.filter((draft) => draft.id === id);
  unwritten = unwritten.filter((draft) => draft.id !== id);
  for (const draft of waiting) dropBackups(draft);
  await changeList((list, store) => {
    store.delete(mapKey(id));
    return list.filter((draft) => draft.id !== id);
  }).catch((error) => {
    if (waiting.length === 0) throw error;
  });
  // There may now be room for what could not be written.
  await flush();
}

/** The id follows from the map, so that two tabs that migrate it at once make one draft. */
async function migrateSingleDraft(map: GameMap): Promise<void> {
  const id = `single-${contentHash(map)}`;
  await saveDraft({ ...createDraft(map), id, writer: id });
  if (!unwritten.some((draft) => draft.id === id)) await del(SINGLE_DRAFT_KEY, database);
}

/** Takes in the single draft of release 0.1.0, and whatever a page could not write before it closed. */
export async function recoverDrafts(): Promise<void> {
  const single = await read(SINGLE_DRAFT_KEY).catch(() => undefined);
  if (v.is(STORED_MAP, single)) await migrateSingleDraft(single).catch(console.warn);
  for (const draft of readBackups()) remember(draft);
  await flush();
}

/** Backs up what is unwritten. If even that fails, a browser that is leaving the page asks first. */
export function guardUnwritten(event: Event): void {
  if (unwritten.filter((draft) => !backUp(draft)).length > 0) event.preventDefault();
}

/** A phone may close a hidden page with no other event than the last of these. */
export const LEAVING_EVENTS = ['beforeunload', 'pagehide', 'visibilitychange'] as const;

// These outlive the editor, since a link within the page can close it while a draft is unwritten.
for (const type of LEAVING_EVENTS) addEventListener(type, guardUnwritten);
