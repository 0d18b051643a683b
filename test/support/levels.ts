/** A level of 20 by 12, with leading spaces, a short row and an empty one. Walking right wins it. */
export const LEVEL_ROWS = [
  '%%%%%%%%%%%%%%%%%%%%',
  '%*.$..!',
  '%%%%%%%%',
  '',
  '   @ & 0 <> =#',
  ...Array(6).fill('....................'),
  '%%%%%%%%%%%%%%%%%%%%',
];

/** A LEVELS.HL of our own, as DOS would save it. The first level's rows are lines 5 to 16. */
export function levelsFile({
  author = 'Tumbledown',
  first = LEVEL_ROWS,
  second = LEVEL_ROWS.with(3, '  $'),
} = {}) {
  const lines = [
    '   * the hero, ! the door',
    '',
    `author : ${author}`,
    '{',
    ...first,
    '}',
    '{',
    ...second,
    '}',
  ];
  return `${lines.join('\r\n')}\r\n\x1a`;
}
