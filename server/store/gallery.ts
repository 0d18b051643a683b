// The maps that their authors have listed, and their likes. Only what has a row in `listings` is ever shown.
import type { GalleryMap, GalleryOrder } from '../../shared/engine/net/gallery.ts';
import { type SqlDriver, type SqlValue, type Statement, sql } from './driver.ts';

interface GalleryFilter {
  readonly order: GalleryOrder;
  readonly mode?: string;
  /** A part of the name. */
  readonly search?: string;
  /** Only the maps of this guest. */
  readonly owner?: string;
}

/** A map that a guest was the first to upload, and so may list. */
export interface OwnMap {
  readonly id: string;
  readonly mode: string;
  readonly name: string;
  readonly author: string;
  readonly isBlocked: boolean;
}

/** What the admin has unlisted. It covers every map that plays the same, whatever its name and whoever uploads it. */
export interface Block {
  readonly content: string;
  readonly name: string;
  readonly at: number;
}

export interface GalleryQueries {
  /** With a `guest`, each map also says whether they like it, and whether it is theirs. */
  browse(filter: GalleryFilter, offset: number, count: number, guest?: string): Promise<GalleryMap[]>;
  find(id: string, guest?: string): Promise<GalleryMap | undefined>;
  ownMap(id: string, guest: string): Promise<OwnMap | undefined>;
  countOf(guest: string): Promise<number>;
  /** A map that is listed already stays as it is. */
  list(map: OwnMap, guest: string): Promise<void>;
  /** The new map takes over the old one's date, plays and likes. It must not be listed yet. */
  replace(oldId: string, map: OwnMap): Promise<void>;
  unlist(id: string): Promise<void>;
  setLike(id: string, guest: string, isLiked: boolean): Promise<void>;
  /** Unlists a map, and keeps it from being listed again. */
  block(id: string): Promise<void>;
  unblock(content: string): Promise<void>;
  /** Newest first. */
  blocks(count: number): Promise<Block[]>;
}

/** Each has an index, and ends in the id so that pages never overlap. */
const ORDER_BY: Record<GalleryOrder, string> = {
  newest: 'listed_at DESC, id',
  plays: 'plays DESC, listed_at DESC, id',
  likes: 'likes DESC, listed_at DESC, id',
};

/** The two databases fold case differently, so the server does it, and drops accents too. */
const searchable = (text: string): string =>
  text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .toLowerCase();

const containing = (text: string): string => `%${searchable(text).replace(/[%_!]/g, '!$&')}%`;

const unlistStatements = (id: string): Statement[] => [
  sql`DELETE FROM listings WHERE id = ${id}`,
  sql`DELETE FROM likes WHERE map_id = ${id}`,
];

/** They do nothing to a map that is not listed. */
export const blockStatements = (id: string): Statement[] => [
  sql`INSERT INTO blocks (content, name, created_at)
      SELECT content, name, ${Date.now()} FROM listings JOIN uploaders ON map_id = id WHERE id = ${id}
      ON CONFLICT (content) DO NOTHING`,
  ...unlistStatements(id),
];

/** They erase a guest's likes, listings, reports and claims to maps. The maps stay, for those who have their links. */
export const eraseFromGalleryStatements = (guest: string): Statement[] => [
  sql`UPDATE listings SET likes = likes - 1 WHERE id IN (SELECT map_id FROM likes WHERE guest = ${guest})`,
  sql`DELETE FROM likes WHERE guest = ${guest}`,
  sql`DELETE FROM likes WHERE map_id IN (SELECT id FROM listings WHERE guest = ${guest})`,
  sql`DELETE FROM listings WHERE guest = ${guest}`,
  sql`DELETE FROM uploaders WHERE guest = ${guest}`,
  sql`DELETE FROM reports WHERE guest = ${guest}`,
  // The match's id replaces the guest's hash, so that the rows still count against their address until the day ends.
  sql`UPDATE plays SET guest = match_id WHERE guest = ${guest}`,
];

/** PostgreSQL then makes the listing's other writers wait, so that a count misses none of their rows. */
const lockListing = (id: string): Statement => sql`UPDATE listings SET likes = likes WHERE id = ${id}`;

function likeStatements(id: string, guest: string, isLiked: boolean): Statement[] {
  return [
    lockListing(id),
    isLiked
      ? sql`INSERT INTO likes (map_id, guest) SELECT id, ${guest} FROM listings WHERE id = ${id}
            ON CONFLICT (map_id, guest) DO NOTHING`
      : sql`DELETE FROM likes WHERE map_id = ${id} AND guest = ${guest}`,
    sql`UPDATE listings SET likes = (SELECT COUNT(*) FROM likes WHERE map_id = ${id}) WHERE id = ${id}`,
  ];
}

function replaceStatements(oldId: string, { id, name, author }: OwnMap): Statement[] {
  return [
    sql`UPDATE listings SET id = ${id}, name = ${name}, author = ${author}, search = ${searchable(name)}
        WHERE id = ${oldId}`,
    sql`UPDATE likes SET map_id = ${id} WHERE map_id = ${oldId}`,
    sql`UPDATE plays SET map_id = ${id} WHERE map_id = ${oldId}`,
    // Otherwise a new version would put a reported map out of the admin's reach.
    sql`UPDATE reports SET target = ${id} WHERE kind = 'map' AND target = ${oldId}
        AND guest NOT IN (SELECT guest FROM reports WHERE kind = 'map' AND target = ${id})`,
  ];
}

/** A condition has one `?` for its value, and is left out if that is undefined. */
type Condition = readonly [sql: string, value: SqlValue | undefined];

type ListingRow = Omit<GalleryMap, 'liked' | 'mine'> & { readonly owner: string; readonly liked: number };

export function galleryQueries(driver: SqlDriver): GalleryQueries {
  async function select(
    conditions: readonly Condition[],
    order: GalleryOrder,
    [offset, count]: readonly number[],
    guest: string | undefined,
  ): Promise<GalleryMap[]> {
    const given = conditions.filter(([, value]) => value !== undefined);
    const where = given.map(([text], index) => ` AND ${text.replace('?', () => `$${index + 4}`)}`).join('');
    // The page is chosen first, so that the rows before it cost no look-up of a like.
    const rows = await driver.query<ListingRow>(
      `SELECT id, name, author, mode, plays, likes, guest AS owner,
         (SELECT COUNT(*) FROM likes WHERE map_id = id AND likes.guest = $1) AS liked
       FROM (SELECT * FROM listings WHERE 1 = 1${where} ORDER BY ${ORDER_BY[order]} LIMIT $2 OFFSET $3) AS page
       ORDER BY ${ORDER_BY[order]}`,
      [guest ?? '', count, offset, ...given.map(([, value]) => value as SqlValue)],
    );
    return rows.map(({ owner, liked, ...map }) =>
      guest ? { ...map, liked: liked > 0, mine: owner === guest } : map,
    );
  }

  return {
    browse({ order, mode, search, owner }, offset, count, guest) {
      const conditions: Condition[] = [
        ['mode = ?', mode],
        ['guest = ?', owner],
        ["search LIKE ? ESCAPE '!'", search ? containing(search) : undefined],
      ];
      return select(conditions, order, [offset, count], guest);
    },
    find: async (id, guest) => (await select([['id = ?', id]], 'newest', [0, 1], guest))[0],
    async ownMap(id, guest) {
      const [row] = await driver.query<Omit<OwnMap, 'isBlocked'> & { blocked: string | null }>(
        `SELECT id, mode, maps.name, author, blocks.content AS blocked
         FROM uploaders JOIN maps ON id = map_id LEFT JOIN blocks USING (content) WHERE id = $1 AND guest = $2`,
        [id, guest],
      );
      if (!row) return undefined;
      const { blocked, ...map } = row;
      return { ...map, isBlocked: blocked !== null };
    },
    async countOf(guest) {
      const count = 'SELECT COUNT(*) AS count FROM listings WHERE guest = $1';
      return (await driver.query<{ count: number }>(count, [guest]))[0].count;
    },
    list: ({ id, mode, name, author }, guest) =>
      driver.batch([
        // The admin may have removed the map a moment ago.
        sql`INSERT INTO listings (id, guest, mode, name, author, search, listed_at)
            SELECT id, ${guest}, ${mode}, ${name}, ${author}, ${searchable(name)}, ${Date.now()} FROM maps
            WHERE id = ${id} ON CONFLICT (id) DO NOTHING`,
      ]),
    replace: (oldId, map) => driver.batch(replaceStatements(oldId, map)),
    unlist: (id) => driver.batch(unlistStatements(id)),
    setLike: (id, guest, isLiked) => driver.batch(likeStatements(id, guest, isLiked)),
    block: (id) => driver.batch(blockStatements(id)),
    unblock: (content) => driver.batch([sql`DELETE FROM blocks WHERE content = ${content}`]),
    blocks: (count) =>
      driver.query('SELECT content, name, created_at AS at FROM blocks ORDER BY created_at DESC LIMIT $1', [
        count,
      ]),
  };
}
