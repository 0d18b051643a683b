import { type SqlDriver, type Statement, sql } from './driver.ts';
import { blockStatements } from './gallery.ts';
import { dropRuns } from './leaderboards.ts';

/** An uploaded map. Its id comes from its content, so it never changes. */
export interface StoredMap {
  readonly id: string;
  readonly mode: string;
  readonly name: string;
  readonly author: string;
  /** The hash of what affects play. */
  readonly content: string;
  /** In the native format, without its picture. */
  readonly file: Uint8Array;
  /** Kept apart, because rooms need only the file, and pages only the picture. */
  readonly picture?: Uint8Array;
}

export interface MapListing extends Omit<StoredMap, 'content' | 'file' | 'picture'> {
  readonly size: number;
  readonly at: number;
}

export interface MapQueries {
  /** Adds all of them or none. A map that is there already stays as it is, and keeps its `uploader`. */
  add(maps: readonly StoredMap[], uploader?: string): Promise<void>;
  has(id: string): Promise<boolean>;
  file(id: string): Promise<Uint8Array | undefined>;
  picture(id: string): Promise<Uint8Array | undefined>;
  newest(count: number): Promise<MapListing[]>;
  /** Nothing else removes a map. If it was listed, it cannot be listed again. */
  remove(id: string): Promise<void>;
  /** The sum of `storedSize` over all maps. */
  totalBytes(): Promise<number>;
}

export function storedSize({ file, picture }: StoredMap): number {
  return file.length + (picture?.length ?? 0);
}

function insertMap(map: StoredMap): Statement {
  const { id, mode, name, author, picture = null, file } = map;
  return sql`INSERT INTO maps (id, mode, name, author, size, created_at, picture, file)
    VALUES (${id}, ${mode}, ${name}, ${author}, ${storedSize(map)}, ${Date.now()}, ${picture}, ${file})
    ON CONFLICT (id) DO NOTHING`;
}

const insertUploader = ({ id, content }: StoredMap, guest: string): Statement =>
  sql`INSERT INTO uploaders (map_id, guest, content)
    SELECT ${id}, ${guest}, ${content} WHERE NOT EXISTS (SELECT 1 FROM maps WHERE id = ${id})
    ON CONFLICT (map_id) DO NOTHING`;

export function mapQueries(driver: SqlDriver): MapQueries {
  async function read<T>(column: 'id' | 'file' | 'picture', id: string): Promise<T | undefined> {
    const select = `SELECT ${column} AS value FROM maps WHERE id = $1`;
    const [row] = await driver.query<{ value: T | null }>(select, [id]);
    return row?.value ?? undefined;
  }

  return {
    add: (maps, uploader) =>
      driver.batch([
        ...maps.flatMap((map) => (uploader ? insertUploader(map, uploader) : [])),
        ...maps.map(insertMap),
      ]),
    has: async (id) => (await read('id', id)) !== undefined,
    file: (id) => read('file', id),
    picture: (id) => read('picture', id),
    newest: (count) =>
      driver.query<MapListing>(
        'SELECT id, mode, name, author, size, created_at AS at FROM maps ORDER BY created_at DESC LIMIT $1',
        [count],
      ),
    remove: (id) =>
      driver.batch([
        ...blockStatements(id),
        ...dropRuns('map_id', id),
        sql`DELETE FROM uploaders WHERE map_id = ${id}`,
        sql`DELETE FROM maps WHERE id = ${id}`,
      ]),
    async totalBytes() {
      const [{ total }] = await driver.query<{ total: number }>(
        'SELECT COALESCE(SUM(size), 0) AS total FROM maps',
      );
      return total;
    },
  };
}
