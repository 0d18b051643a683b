import fc from 'fast-check';

const EDITS = {
  cut: (items, at) => items.slice(0, at),
  drop: (items, at, { count }) => [...items.slice(0, at), ...items.slice(at + count)],
  repeat: (items, at, { count }) => [...items.slice(0, at + count), ...items.slice(at)],
  replace: (items, at, { item }) => [...items.slice(0, at), item, ...items.slice(at + 1)],
  insert: (items, at, { item }) => [...items.slice(0, at), item, ...items.slice(at)],
};

/** A list after one to three small accidents. `strays` gives the items that get into it. */
export function damaged(items, strays) {
  const edit = fc.record({
    kind: fc.constantFrom(...Object.keys(EDITS), 'replace', 'replace'),
    place: fc.noBias(fc.nat()),
    count: fc.integer({ min: 1, max: 6 }),
    item: strays,
  });
  return fc
    .array(edit, { minLength: 1, maxLength: 3 })
    .map((edits) =>
      edits.reduce((list, each) => EDITS[each.kind](list, each.place % (list.length + 1), each), items),
    );
}
