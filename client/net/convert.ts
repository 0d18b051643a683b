import { readMap } from '../../shared/engine/maps/format.ts';
import type { GameMap } from '../../shared/engine/maps/map.ts';
import { postFile } from './uploads.ts';

interface ConvertedFile {
  readonly maps: readonly GameMap[];
  readonly warnings?: readonly string[];
}

/** Has the server read a map file of any kind, without storing it. */
export async function convertFile(file: File): Promise<ConvertedFile> {
  const { files, warnings } = await postFile<{ files: string[]; warnings?: string[] }>(
    file,
    'maps?store=false&partial=true',
  );
  return { maps: files.map((text) => readMap(text).map), warnings };
}
