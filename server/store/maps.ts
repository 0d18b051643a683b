import type { SqlDriver } from './driver.ts';

/** An uploaded map. Its id comes from its content, so it never changes. */
export interface StoredMap {
  readonly id: string;
  readonly mode: string;
  readonly name: string;
  readonly author: string;
  /** In the native format, without its picture. */
  readonly file: Uint8Array;
  /** Kept apart, because rooms need only the file, and pages only the picture. */
  readonly picture?: Uint8Array;
}

export interface MapListing extends Omit<StoredMap, 'file' | 'picture'> {
  readonly size: number;
  readonly at: number;
}

export interface MapQueries {
  /** All or none. A map that is there already stays as it is. */
  add(maps: readonly StoredMap[]): Promise<void>;
  has(id: string): Promise<boolean>;
  file(id: string): Promise<Uint8Array | undefined>;
  picture(id: string): Promise<Uint8Array | undefined>;
  newest(count: number): Promise<MapListing[]>;
  remove(id: string): Promise<void>;
  /** The sum of `storedSize` over all maps. */
  totalBytes(): Promise<number>;
}

export function storedSize({ file, picture }: StoredMap): number {
  return file.length + (picture?.length ?? 0);
}

export function mapQueries(driver: SqlDriver): MapQueries {
  async function read<T>(column: 'id' | 'file' | 'picture', id: string): Promise<T | undefined> {
    const [row] = await driver.query<{ value: T | null }>(
      `SELECT ${column} AS value FROM maps WHERE id = $1`,
      [id],
    );
    return row?.value ?? undefined;
  }

  return {
    add: (maps) =>
      driver.batch(
        maps.map((map) => ({
          sql: `INSERT INTO maps (id, mode, name, author, size, created_at, picture, file)
                VALUES ($1, $2, $3, $4, $5, $6, $7, $8) ON CONFLICT (id) DO NOTHING`,
          values: [
            map.id,
            map.mode,
            map.name,
            map.author,
            storedSize(map),
            Date.now(),
            map.picture ?? null,
            map.file,
          ],
        })),
      ),
    has: async (id) => (await read('id', id)) !== undefined,
    file: (id) => read('file', id),
    picture: (id) => read('picture', id),
    newest: (count) =>
      driver.query<MapListing>(
        'SELECT id, mode, name, author, size, created_at AS at FROM maps ORDER BY created_at DESC LIMIT $1',
        [count],
      ),
    remove: (id) => driver.batch([{ sql: 'DELETE FROM maps WHERE id = $1', values: [id] }]),
    async totalBytes() {
      const [{ total }] = await driver.query<{ total: number }>(
        'SELECT COALESCE(SUM(size), 0) AS total FROM maps',
      );
      return total;
    },
  };
}
