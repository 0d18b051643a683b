// A draft's record, and the rule that decides which of two versions may replace the other.
import * as v from 'valibot';
import type { GameMap } from '../../../shared/engine/maps/map.ts';

/** No new draft is made beyond this. A version that conflicts with another tab's is kept even so. */
export const MAX_DRAFTS = 100;

/** Each opening of a draft is a new writer, whose `savedAt` only grows. */
const VERSION = v.object({ writer: v.string(), savedAt: v.number() });

export const DRAFT_INFO = v.looseObject({
  ...VERSION.entries,
  id: v.string(),
  name: v.string(),
  mode: v.string(),
  /** The versions that the writer started from. */
  replaces: v.array(VERSION),
  /** The id of the map as which the draft was last listed in the gallery. */
  publishedId: v.optional(v.string()),
  /** The published map from which the draft was made. */
  origin: v.optional(v.object({ id: v.string(), name: v.string(), author: v.string() })),
});

export const STORED_MAP = v.object({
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

export type DraftVersion = v.InferOutput<typeof VERSION>;
export type DraftInfo = v.InferOutput<typeof DRAFT_INFO>;
export type DraftOrigin = DraftInfo['origin'];
export type Draft = DraftInfo & { readonly map: GameMap };
export type DraftChange = Partial<Pick<Draft, 'map' | 'publishedId' | 'origin'>>;

/** `crypto.randomUUID` needs a secure context. */
const randomId = (): string => crypto.getRandomValues(new Uint32Array(2)).join('-');

export function createDraft(map: GameMap, origin?: DraftOrigin): Draft {
  const version = { writer: randomId(), savedAt: Date.now() };
  return { ...version, id: randomId(), name: map.name, mode: map.mode, replaces: [], origin, map };
}

/** Gives a draft a new writer. The stored version is an earlier one if the draft has not been written yet. */
export function takeOver(draft: Draft, isStored: boolean): Draft {
  const { writer, savedAt, replaces } = draft;
  return { ...draft, writer: randomId(), replaces: [...(isStored ? [] : replaces), { writer, savedAt }] };
}

export function revise(draft: Draft, change: DraftChange): Draft {
  const { name, mode } = change.map ?? draft.map;
  return { ...draft, ...change, name, mode, savedAt: Math.max(Date.now(), draft.savedAt + 1) };
}

/** Says whether a draft descends from this version, so that no work is lost if the version is dropped. */
export function supersedes(draft: DraftInfo, { writer, savedAt }: DraftVersion): boolean {
  return [draft, ...draft.replaces].some((each) => each.writer === writer && each.savedAt >= savedAt);
}

/**
 * Returns the id under which to store a draft, or undefined if a stored draft already has its work. If another tab
 * has changed the draft meanwhile, the id is a new one, and the same each time.
 */
export function idToStore(stored: readonly DraftInfo[], draft: DraftInfo): string | undefined {
  if (stored.some((other) => supersedes(other, draft))) return undefined;
  for (let fork = 0; ; fork++) {
    const id = fork === 0 ? draft.id : `${draft.writer}-${fork}`;
    const other = stored.find((each) => each.id === id);
    if (!other || supersedes(draft, other)) return id;
  }
}

/** Adds a number to a name that is taken, within `maxLength` characters. */
export function freeName(name: string, taken: readonly DraftInfo[], maxLength: number): string {
  let free = name;
  for (let number = 2; taken.some((draft) => draft.name === free); number++) {
    const stem = [...name.replace(/ \d{1,2}$/, '')].slice(0, maxLength - ` ${number}`.length);
    free = `${stem.join('').trimEnd()} ${number}`;
  }
  return free;
}
