// The private link that carries a profile to another browser. All of it follows the `#`, so no server or proxy sees it.
import { deflateSync, inflateSync, strFromU8, strToU8 } from 'fflate';
import * as v from 'valibot';
import { integer, list, OUTFIT, text } from '../../../shared/engine/net/codec/validate.ts';
import { MAX_NAME_LENGTH } from '../../../shared/engine/net/protocol.ts';
import { MODE_PROGRESS } from '../../modes/progress.ts';
import { forgetBestTimes } from '../../net/best-times.ts';
import { GUEST_SECRET, guestSecret, replaceGuestSecret } from '../../net/tokens.ts';
import { markLessonSeen, seenLessons } from '../../storage/lessons.ts';
import { changeSettings, settings } from '../../storage/settings.ts';

export const MAX_KEY_LENGTH = 2000;
const WORD = text(64);

const PROFILE = v.object({
  guest: GUEST_SECRET,
  // A character can take two UTF-16 units.
  name: text(2 * MAX_NAME_LENGTH),
  outfit: v.optional(OUTFIT),
  lessons: list(WORD, 64),
  /** By mode. */
  levels: v.record(WORD, v.pipe(v.record(WORD, v.nullable(integer(1, 0x7fffffff))), v.maxEntries(256))),
});

export type Profile = v.InferOutput<typeof PROFILE>;

export function ownProfile(): Profile {
  const { name, outfit } = settings();
  const levels = Object.fromEntries([...MODE_PROGRESS].map(([mode, { kept }]) => [mode, kept()]));
  return {
    guest: guestSecret(),
    name: name.slice(0, 2 * MAX_NAME_LENGTH),
    outfit,
    lessons: seenLessons(),
    levels,
  };
}

/** It is compressed, so that its QR code stays coarse enough to scan from a screen. */
export function keyOf(profile: Profile): string {
  const base64 = btoa(strFromU8(deflateSync(strToU8(JSON.stringify(profile))), true));
  return base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

/** Returns nothing for a key that is damaged or too long. */
export function readKey(key: string): Profile | undefined {
  if (key.length > MAX_KEY_LENGTH) return undefined;
  try {
    const bytes = strToU8(atob(key.replaceAll('-', '+').replaceAll('_', '/')), true);
    return v.parse(PROFILE, JSON.parse(strFromU8(inflateSync(bytes))));
  } catch {
    return undefined;
  }
}

/** Makes this browser that guest. Lessons and levels are added to its own. */
export function adoptProfile({ guest, name, outfit, lessons, levels }: Profile): void {
  replaceGuestSecret(guest);
  forgetBestTimes();
  for (const mode of lessons) markLessonSeen(mode);
  for (const [mode, { merge }] of MODE_PROGRESS) merge(levels[mode] ?? {});
  changeSettings({ name, outfit });
}
