// Reading what was typed or pasted into the home page's box.
import { CODE_ALPHABET, CODE_LENGTH } from '../../../shared/engine/net/room-code.ts';

export const MAX_INVITATION_LENGTH = 1000;

export type Invitation =
  /** `otherServer` is the address of the home page that a link names, unless that is this one. */
  { readonly code: string; readonly otherServer?: URL } | { readonly error: string };

/** Takes the address before the `#` and the word after it, and leaves any sentence or brackets round them. */
const LINK = /([^\s<("'#]*)#\s*([\p{L}\p{N}]*)/u;
const OTHER_PAGES = ['replay', 'map', 'editor', 'profile', 'records', 'lesson', 'race', 'gallery'];

function readCode(text: string): Invitation {
  const code = text.replace(/[\s\p{Cf}-]|\.+\s*$/gu, '').toUpperCase();
  const stray = [...code].find((char) => !CODE_ALPHABET.includes(char));
  if (code === '') return { error: 'Type a room’s code, or paste its link.' };
  if (stray) return { error: `A room’s code never has “${stray}” in it.` };
  if (code.length === CODE_LENGTH) return { code };
  return { error: `A room’s code has ${CODE_LENGTH} characters, and this has ${code.length}.` };
}

/** Some chat programs hide a link's scheme, so this page's own is assumed where there is none. */
function webAddress(text: string, home: URL): URL | undefined {
  try {
    const url = new URL(text.includes('://') ? text : `${home.protocol}//${text}`);
    return ['http:', 'https:'].includes(url.protocol) ? url : undefined;
  } catch {
    return undefined;
  }
}

const serverOf = ({ host, pathname }: URL): string => host + pathname.replace(/\/(index\.html)?$/, '');

export function readInvitation(text: string, home: URL): Invitation {
  if (text.length > MAX_INVITATION_LENGTH)
    return { error: `That is too long. The box takes at most ${MAX_INVITATION_LENGTH} characters.` };
  const [link, address, word] = LINK.exec(text) ?? [];
  if (!link && !text.includes('/')) return readCode(text);
  if (!word) return { error: 'That link has no room’s code. The code comes after a # at its end.' };
  if (OTHER_PAGES.includes(word)) return { error: `That link leads to the ${word} page, and not to a room.` };
  const invitation = readCode(word);
  if (!address || 'error' in invitation) return invitation;
  const url = webAddress(address, home);
  if (!url) return { error: 'That link is not a web address.' };
  return serverOf(url) === serverOf(home) ? invitation : { ...invitation, otherServer: url };
}
