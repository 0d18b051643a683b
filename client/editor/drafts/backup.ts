// Copies in localStorage of drafts that IndexedDB does not have yet. A page that closes may abort an IndexedDB
// transaction, but localStorage is written at once.
import * as v from 'valibot';
import { readMap, writeMap } from '../../../shared/engine/maps/format.ts';
import { DRAFT_INFO, type Draft, type DraftInfo, supersedes } from './draft.ts';

const PREFIX = 'tumbledown.draft-backup.1/';
const BACKUP = v.object({ info: DRAFT_INFO, text: v.string() });

function backupKeys(): string[] {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  } catch {
    return [];
  }
}

/** Removes the copies of this version and of those before it. */
export function dropBackups(draft: DraftInfo, except?: string): void {
  for (const key of backupKeys()) {
    const [, writer, savedAt] = key.split('/');
    if (key !== except && supersedes(draft, { writer, savedAt: Number(savedAt) }))
      localStorage.removeItem(key);
  }
}

/** Returns false if the browser refuses, or has no room. */
export function backUp({ map, ...info }: Draft): boolean {
  const key = `${PREFIX}${info.writer}/${info.savedAt}`;
  try {
    if (!localStorage.getItem(key)) localStorage.setItem(key, JSON.stringify({ info, text: writeMap(map) }));
  } catch {
    return false;
  }
  dropBackups(info, key);
  return true;
}

/** A copy that cannot be read is left where it is. */
export function readBackups(): Draft[] {
  return backupKeys().flatMap((key) => {
    try {
      const { info, text } = v.parse(BACKUP, JSON.parse(localStorage.getItem(key) ?? ''));
      return [{ ...info, map: readMap(text).map }];
    } catch (error) {
      console.warn(`${key} cannot be read.`, error);
      return [];
    }
  });
}
