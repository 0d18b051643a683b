// All that outlives the process. Each part has a file of queries, which are the same for every database.

import { BadInput } from '../../shared/world/bad-input.ts';
import { type BanStore, banStore } from './bans.ts';
import { type Driver, StoreAway } from './driver.ts';
import { type MapStore, mapStore } from './maps.ts';
import { type MatchStore, matchStore } from './matches.ts';
import { migrate } from './migrations.ts';
import { type RoomStore, roomStore } from './rooms.ts';
import { tidy } from './tidy.ts';

export interface Store {
  readonly maps: MapStore;
  readonly rooms: RoomStore;
  readonly matches: MatchStore;
  readonly bans: BanStore;
  /** Removes the oldest replays, results and saved worlds, until the rest is within its bounds. */
  tidy(maxBytes: number): Promise<void>;
  close(): Promise<void>;
}

export async function openStore(driver: Driver): Promise<Store> {
  try {
    await migrate(driver);
  } catch (error) {
    // Why it would not open matters more than why it then will not close.
    await driver.close().catch(() => {});
    if (error instanceof StoreAway) {
      throw new BadInput(
        `Cannot connect to ${driver.place}: ${(error.cause as Error).message}. Check that it is running, and ${driver.flag}.`,
      );
    }
    if (error instanceof BadInput) throw error;
    throw new BadInput(
      `Cannot open ${driver.place}: ${(error as Error).message}. Check its permissions, restore a backup, or choose another ${driver.flag}.`,
    );
  }
  return {
    maps: mapStore(driver),
    rooms: roomStore(driver),
    matches: matchStore(driver),
    bans: banStore(driver),
    tidy: (maxBytes) => tidy(driver, maxBytes),
    close: driver.close,
  };
}
