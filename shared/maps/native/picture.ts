// A picture as lines of base64.
import type { Line } from '../source.ts';
import { refuseLine } from './syntax.ts';

// Browsers and Node both have these, and the language itself does not.
declare function atob(base64: string): string;
declare function btoa(bytes: string): string;

const BYTES_PER_LINE = 90;
const BASE64 = /^[A-Za-z0-9+/]+={0,2}$/;

export function writePicture(picture: Uint8Array): string[] {
  return Array.from({ length: Math.ceil(picture.length / BYTES_PER_LINE) }, (_, line) =>
    btoa(String.fromCharCode(...picture.subarray(line * BYTES_PER_LINE, (line + 1) * BYTES_PER_LINE))),
  );
}

export function readPicture(lines: readonly Line[]): Uint8Array {
  const picture = new Uint8Array(lines.reduce((sum, { text }) => sum + Math.ceil(text.length * 0.75), 0));
  let length = 0;
  for (const line of lines) {
    if (line.text.length % 4 !== 0 || !BASE64.test(line.text))
      throw refuseLine(line, 'A line of the picture is base64, in whole groups of four characters.');
    const bytes = atob(line.text);
    for (let i = 0; i < bytes.length; i++) picture[length++] = bytes.charCodeAt(i);
  }
  return picture.slice(0, length);
}
