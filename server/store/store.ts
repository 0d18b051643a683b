// All that outlives the process. Each part has a file of queries, which are the same for every database.
import { BadInput } from '../../shared/world/bad-input.ts';
import type { Driver } from './driver.ts';
import { type MapStore, mapStore } from './maps.ts';
import { migrate } from './migrations.ts';

export interface Store {
  readonly maps: MapStore;
  close(): Promise<void>;
}

export async function openStore(driver: Driver): Promise<Store> {
  try {
    await migrate(driver);
  } catch (error) {
    // Why it would not open matters more than why it then will not close.
    await driver.close().catch(() => {});
    if (error instanceof BadInput) throw error;
    throw new BadInput(
      `Cannot open ${driver.place}: ${(error as Error).message}. Check its permissions, restore a backup, or choose another --data-dir.`,
    );
  }
  return { maps: mapStore(driver), close: driver.close };
}
