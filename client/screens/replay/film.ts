// Getting a replay into the page, and out again as a file.
import { checkReplaySize, type Replay, readReplay } from '../../../shared/net/replay/format.ts';
import { BadInput } from '../../../shared/world/bad-input.ts';
import { fetchReplay } from '../../net/api.ts';
import { loadView } from '../../render/load-view.ts';
import type { View } from '../../render/view.ts';

/** A browser may start to read a download only some time after the click. */
const KEEP_DOWNLOAD_MS = 60_000;

export interface ReplayFile {
  readonly file: Blob;
  readonly replay: Replay;
  readonly view: View;
}

/** From a file, or by its id from the server. Rejects with a message that is fit to show. */
export async function loadReplayFile(source: Blob | string): Promise<ReplayFile> {
  const file = typeof source === 'string' ? await fetchReplay(source) : source;
  checkReplaySize(file.size);
  const replay = readReplay(new Uint8Array(await file.arrayBuffer()));
  return { file, replay, view: await loadView(replay.setup.mode) };
}

export function download({ file, replay: { setup, map, hash } }: ReplayFile): void {
  const href = URL.createObjectURL(file);
  const name = `${setup.mode} ${map.name} ${hash}`.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '-');
  Object.assign(document.createElement('a'), { href, download: `${name}.tumbledown` }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_DOWNLOAD_MS);
}

/** For what goes wrong while it plays. Sound checksums do not prove that a view can draw what they cover. */
export function causeOf(error: unknown): string {
  if (error instanceof BadInput) return error.message;
  console.error(error);
  return 'The replay holds something that this release cannot draw.';
}
