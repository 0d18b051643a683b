// Whether a phone plays on its own screen or as a controller. The choice lasts for one room and one tab.
import { type PhoneRole, rejoinTokenFor, saveRejoinToken } from './tokens.ts';

export const ROLE_CHANGED = 'tumbledown:role';
/** The big screen's QR code adds this to the link, so that a phone can ask before it fetches any of the game. */
export const PHONE_LINK = 'phone';

export const isPhone = (): boolean => matchMedia('(pointer: coarse)').matches;

/** `linkEnding` is what follows the code in the address. */
export function roleIn(code: string, linkEnding: string): PhoneRole {
  return rejoinTokenFor(code).role ?? (linkEnding === PHONE_LINK && isPhone() ? 'undecided' : 'screen');
}

/** The router then swaps the page, and the new one takes the member back with the same token. */
export function chooseRole(code: string, role: PhoneRole): void {
  saveRejoinToken(code, { role });
  dispatchEvent(new Event(ROLE_CHANGED));
}
