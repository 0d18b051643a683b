// Decodes text files, and cleans the text that people type.
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';

/** The Encoding Standard's "decode": UTF-8, or UTF-16 with a byte order mark. Other bytes become U+FFFD. */
export const decodeText = (bytes: Uint8Array): string => legacyHookDecode(bytes);

/** Controls, direction marks, and the fillers and blanks that draw as nothing. */
const INVISIBLE = /[\p{Cc}\p{Cf}\p{Cs}\p{Co}\p{Default_Ignorable_Code_Point}\u2800]/gu;
/** The signs that join consonants in the scripts of South Asia, from Devanagari to Sinhala. */
const VIRAMA = /[\u094D\u09CD\u0A4D\u0ACD\u0B4D\u0BCD\u0C4D\u0CCD\u0D4D\u0DCA]/u.source;
/** The invisible characters that are part of a picture or a spelling, each in the place where it is. */
const MEANINGFUL = [
  /(?<=\p{Extended_Pictographic})\uFE0F/u,
  /(?<=[\p{Emoji_Modifier}\p{Extended_Pictographic}]\uFE0F?)\u200D(?=\p{Extended_Pictographic})/u,
  // A keycap.
  /(?<=[\d#*])\uFE0F(?=\u20E3)/u,
  // Only the flags that Unicode lists, since other tags could hide any text.
  { source: '\\p{RGI_Emoji_Tag_Sequence}' },
  // After a virama a joiner chooses the conjunct's form, or makes a Malayalam chillu.
  { source: `(?<=\\p{L}\\p{M}?${VIRAMA})[\\u200C\\u200D]` },
  // Before a sign it does the same in Bengali and Sinhala, and makes Marathi's candra a.
  /(?<=(?=\p{L})[\u0900-\u0DFF])[\u200C\u200D](?=(?=\p{M})[\u0900-\u0DFF])/u,
  // It keeps two letters of a Persian word apart.
  /(?<=\p{sc=Arabic}\p{M}?)\u200C(?=\p{sc=Arabic})/u,
  // These choose a form of a character, as some Japanese and Mongolian names need.
  /(?<=\p{Unified_Ideograph})[\u{E0100}-\u{E01EF}]/u,
  /(?<=(?=\p{L})\p{sc=Mongolian})[\u180B-\u180F]/u,
].map(({ source }) => source);
const KEPT_OR_INVISIBLE = new RegExp(`(${MEANINGFUL.join('|')})|${INVISIBLE.source}`, 'gv');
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

/** Returns the visible part of a person's text, on one line. It is not escaped, since pages show it as text. */
export function cleanText(text: string, maxLength: number): string {
  const visible = text.replace(/[^\S\uFEFF]/g, ' ').replace(KEPT_OR_INVISIBLE, '$1');
  return truncate(visible.normalize('NFC').replace(PILED_MARKS, '$1').replace(/ +/g, ' ').trim(), maxLength);
}
