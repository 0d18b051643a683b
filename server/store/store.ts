// All that outlives the process. Each part has a file of queries, which are the same for every database.

import { BadInput } from '../../shared/engine/world/bad-input.ts';
import { type BanQueries, banQueries } from './bans.ts';
import type { SqlDriver } from './driver.ts';
import { type ErasureQueries, erasureQueries } from './erasure.ts';
import { causeOf, DiskFull, StoreUnavailable } from './errors.ts';
import { type GalleryQueries, galleryQueries } from './gallery.ts';
import { type LeaderboardQueries, leaderboardQueries } from './leaderboards.ts';
import { type MapQueries, mapQueries } from './maps.ts';
import { type MatchQueries, matchQueries } from './matches.ts';
import { migrate } from './migrations.ts';
import { prune } from './prune.ts';
import { type ReportQueries, reportQueries } from './reports.ts';
import { type RoomQueries, roomQueries } from './rooms.ts';

export interface Store {
  readonly maps: MapQueries;
  readonly rooms: RoomQueries;
  readonly matches: MatchQueries;
  readonly gallery: GalleryQueries;
  readonly reports: ReportQueries;
  readonly leaderboards: LeaderboardQueries;
  readonly bans: BanQueries;
  readonly erasure: ErasureQueries;
  /** Removes the oldest replays, results, saved worlds and sleeping rooms, until the rest is within its bounds. */
  prune(maxBytes: number): Promise<void>;
  close(): Promise<void>;
}

export async function openStore(driver: SqlDriver): Promise<Store> {
  try {
    await migrate(driver);
  } catch (error) {
    // Why it would not open matters more than why it then will not close.
    await driver.close().catch(() => {});
    if (error instanceof DiskFull)
      throw new BadInput(
        `Cannot open ${driver.location}: ${causeOf(error)}. Make room, and check its permissions.`,
      );
    if (error instanceof StoreUnavailable) {
      throw new BadInput(
        `Cannot connect to ${driver.location}: ${causeOf(error)}. Check that it is running, and ${driver.flag}.`,
      );
    }
    if (error instanceof BadInput) throw error;
    throw new BadInput(
      `Cannot open ${driver.location}: ${(error as Error).message}. Check its permissions, restore a backup, or choose another ${driver.flag}.`,
    );
  }
  return {
    maps: mapQueries(driver),
    rooms: roomQueries(driver),
    matches: matchQueries(driver),
    gallery: galleryQueries(driver),
    reports: reportQueries(driver),
    leaderboards: leaderboardQueries(driver),
    bans: banQueries(driver),
    erasure: erasureQueries(driver),
    prune: (maxBytes) => prune(driver, maxBytes),
    close: driver.close,
  };
}
