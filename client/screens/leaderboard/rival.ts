// Makes a ghost of one seat's run in a replay.

import { MAX_NAME_LENGTH } from '../../../shared/engine/net/protocol.ts';
import { type Replay, readReplay } from '../../../shared/engine/replay/format.ts';
import { createPlayback, stepForward } from '../../../shared/engine/replay/playback.ts';
import { loadView } from '../../modes/index.ts';
import { fetchReplay } from '../../net/api.ts';
import type { RunInReplay } from '../../net/tokens.ts';
import { extendPath, type Rival } from '../../render/ghost.ts';
import type { View } from '../../render/view.ts';

function traceRival(replay: Replay, seat: number, { runPoint }: View): Rival {
  const { name, ticks } = replay.result?.ranking.find((row) => row.seat === seat && !row.left) ?? {};
  if (!runPoint || name === undefined || ticks === undefined)
    throw new Error('That replay has no finished run to race.');
  const path: number[] = [];
  const playback = createPlayback(replay);
  do {
    const point = runPoint(playback.reader.world, seat);
    if (point) extendPath(path, point);
  } while (stepForward(playback));
  return { name, ticks, setup: replay.setup, path };
}

/** A race's link loads its rival, and then so does the room that it opens. */
let latest: (RunInReplay & { readonly rival: Rival }) | undefined;

async function fetchRival({ replay: id, seat }: RunInReplay): Promise<Rival> {
  if (latest?.replay === id && latest.seat === seat) return latest.rival;
  const replay = readReplay(new Uint8Array(await (await fetchReplay(id)).arrayBuffer()));
  const rival = traceRival(replay, seat, await loadView(replay.setup.mode));
  latest = { replay: id, seat, rival };
  return rival;
}

export async function loadRival(run: RunInReplay): Promise<Rival> {
  const rival = await fetchRival(run);
  return { ...rival, name: run.name?.slice(0, MAX_NAME_LENGTH) || rival.name };
}
