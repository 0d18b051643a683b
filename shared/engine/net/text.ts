/** Controls, direction marks, and the fillers and blanks that draw as nothing. */
const INVISIBLE = /[\p{Cc}\p{Cf}\p{Cs}\p{Co}\p{Default_Ignorable_Code_Point}\u2800]/gu;
/** A joiner or a variation selector is part of the picture between emoji, and of the spelling in some scripts. */
const KEPT_OR_INVISIBLE = new RegExp(
  `((?<=\\p{Extended_Pictographic})\\uFE0F|(?<=[\\p{Emoji_Modifier}\\p{Extended_Pictographic}]\\uFE0F?)\\u200D(?=\\p{Extended_Pictographic})|(?<=\\p{sc=Arabic})\\u200C(?=\\p{sc=Arabic}))|${INVISIBLE.source}`,
  'gu',
);
/** More marks than any script stacks on a letter. They would spill over other lines. */
const PILED_MARKS = /(\p{M}{3})\p{M}+/gu;

const graphemes = new Intl.Segmenter();

/** Cuts between whole characters, to at most so many code points. */
export function truncate(text: string, maxLength: number): string {
  let kept = '';
  for (const { segment } of graphemes.segment(text)) {
    if ([...kept, ...segment].length > maxLength) break;
    kept += segment;
  }
  return kept.trim();
}

/** One line of what is visible in a person's text. It is never markup: pages show it as text. */
export function cleanText(text: string, maxLength: number): string {
  const visible = text.replace(/[^\S\uFEFF]/g, ' ').replace(KEPT_OR_INVISIBLE, '$1');
  return truncate(visible.normalize('NFC').replace(PILED_MARKS, '$1').replace(/ +/g, ' ').trim(), maxLength);
}
