import type { Leaderboard } from '../../../shared/engine/mode/leaderboard.ts';
import { describeMode } from '../../../shared/engine/mode/mode.ts';
import { completeOptions, quickGame } from '../../../shared/engine/mode/options.ts';
import type { GalleryMap } from '../../../shared/engine/net/gallery.ts';
import { loadMode } from '../../modes/index.ts';
import { settings } from '../../storage/settings.ts';
import { fetchMap } from '../../ui/thumbnail.tsx';

/** The leaderboard of the match that a click on the map's card starts, if that has one. */
export async function boardOfListing({ id, mode: name }: GalleryMap): Promise<Leaderboard | undefined> {
  const mode = await loadMode(name);
  if (!mode?.leaderboard) return undefined;
  const upload = await fetchMap(mode, id, 1);
  const { options: given = {}, bots = 0 } = quickGame(describeMode(mode), settings().difficulty);
  const options = completeOptions(mode, given, 1 + bots, mode.customMaps?.requirementsOf?.(upload));
  return (
    mode.leaderboard(options, { id, upload }) && { mode: name, map: id, options, rules: mode.rules.version }
  );
}
