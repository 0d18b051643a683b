import { open, writeFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { BadInput } from '../../shared/engine/world/bad-input.ts';

function causeOf(error: unknown, whenMissing: string): string {
  const { code = '', message } = error as NodeJS.ErrnoException;
  return { ENOENT: whenMissing, EISDIR: 'it is a folder', EACCES: 'permission is denied' }[code] ?? message;
}

/** Stops at the limit, so a pipe or a device without an end is refused too. */
export async function readInputFile(path: string, maxBytes: number): Promise<Buffer> {
  let bytes: Buffer;
  try {
    bytes = await buffer((await open(path)).createReadStream({ end: maxBytes }));
  } catch (error) {
    throw new BadInput(`Cannot read ${path}: ${causeOf(error, 'there is no such file')}.`);
  }
  if (bytes.length > maxBytes)
    throw new BadInput(`${path} is larger than the limit of ${maxBytes / 2 ** 20} MiB.`);
  return bytes;
}

export async function writeOutputFile(path: string, bytes: Uint8Array): Promise<void> {
  try {
    await writeFile(path, bytes);
  } catch (error) {
    throw new BadInput(`Cannot write ${path}: ${causeOf(error, 'its folder does not exist')}.`);
  }
}
