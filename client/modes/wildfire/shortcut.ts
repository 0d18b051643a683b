/** The home page has this without loading the view. */
export const SHORTCUT = { label: 'Burn a continent', map: 'continent', options: { play: 'sandbox' } };
