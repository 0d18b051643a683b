import { SWING } from '../../shared/modes/swing/mode.ts';

export const BOARD = {
  mode: 'swing',
  map: 'willows',
  options: { rivals: 'solid' },
  rules: SWING.rules.version,
};

/** The writes of a finished match, with one ranked run. `guest` is a hash. */
export function rankedMatch(match, guest, ticks, { board = BOARD, size = 1000, name = guest, score } = {}) {
  const bytes = Uint8Array.of(1);
  return [
    { type: 'segment', match, from: 0, to: 10, bytes },
    {
      type: 'finish',
      match,
      setup: board,
      summary: { map: { id: board.map, name: 'A course' }, result: { ranking: [], teams: [] } },
      guests: [],
      runs: [{ board, guest, seat: 0, name, ticks, score }],
      replay: { info: bytes, size },
    },
  ];
}

/** Stores such a match, and lists its run. Resolves to the entry's id. */
export async function addEntry(store, match, guest, ...rest) {
  await store.rooms.apply(rankedMatch(match, guest, ...rest));
  const { id } = (await store.leaderboards.own(guest)).find(({ replay }) => replay === match);
  await store.leaderboards.list(guest, id);
  return id;
}
