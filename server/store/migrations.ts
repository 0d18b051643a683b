import { BadInput } from '../../shared/engine/world/bad-input.ts';
import type { ColumnTypes, SqlDriver } from './driver.ts';
import { StoreUnavailable } from './errors.ts';

type Migration = (types: ColumnTypes) => readonly string[];

/** Numbered from 1 by their place. One that has been released never changes: add another. */
export const MIGRATIONS: readonly Migration[] = [
  ({ bytes, bigInteger }) => [
    // The large columns come last, so that SQLite reads the others without walking through them.
    `CREATE TABLE maps (
      id TEXT PRIMARY KEY,
      mode TEXT NOT NULL,
      name TEXT NOT NULL,
      author TEXT NOT NULL,
      size INTEGER NOT NULL,
      created_at ${bigInteger} NOT NULL,
      picture ${bytes},
      file ${bytes} NOT NULL
    )`,
  ],
  ({ bytes, bigInteger }) => [
    'CREATE TABLE rooms (code TEXT PRIMARY KEY, is_parked INTEGER NOT NULL, record TEXT NOT NULL)',
    `CREATE TABLE checkpoints (
      match_id TEXT PRIMARY KEY,
      code TEXT NOT NULL,
      is_vast INTEGER NOT NULL,
      tick INTEGER NOT NULL,
      saved_at ${bigInteger} NOT NULL,
      size INTEGER NOT NULL,
      save ${bytes} NOT NULL
    )`,
    `CREATE TABLE segments (
      match_id TEXT NOT NULL,
      from_tick INTEGER NOT NULL,
      to_tick INTEGER NOT NULL,
      size INTEGER NOT NULL,
      bytes ${bytes} NOT NULL,
      PRIMARY KEY (match_id, from_tick)
    )`,
    `CREATE TABLE matches (
      id TEXT PRIMARY KEY,
      ended_at ${bigInteger} NOT NULL,
      replay_size INTEGER NOT NULL,
      summary TEXT NOT NULL,
      replay_info ${bytes}
    )`,
    'CREATE INDEX matches_by_age ON matches (ended_at, replay_size)',
    `CREATE TABLE guests_matches (
      guest TEXT NOT NULL,
      match_id TEXT NOT NULL,
      seat INTEGER NOT NULL,
      PRIMARY KEY (guest, match_id)
    )`,
    'CREATE INDEX guests_by_match ON guests_matches (match_id)',
    `CREATE TABLE best_times (
      guest TEXT NOT NULL,
      level TEXT NOT NULL,
      ticks INTEGER NOT NULL,
      match_id TEXT NOT NULL,
      PRIMARY KEY (guest, level)
    )`,
    'CREATE INDEX best_times_by_match ON best_times (match_id)',
  ],
  ({ bigInteger }) => [
    `CREATE TABLE bans (address TEXT PRIMARY KEY, name TEXT NOT NULL, created_at ${bigInteger} NOT NULL)`,
  ],
  // For several nodes on one database. `epoch` fences a room's writes, and `creator` is the hash of an address.
  ({ bigInteger }) => [
    `CREATE TABLE nodes (
      id TEXT PRIMARY KEY,
      url TEXT NOT NULL,
      load REAL NOT NULL,
      capacity INTEGER NOT NULL,
      is_overloaded INTEGER NOT NULL,
      seen_at ${bigInteger} NOT NULL,
      steady_since ${bigInteger} NOT NULL
    )`,
    'ALTER TABLE rooms ADD COLUMN owner TEXT REFERENCES nodes (id) ON DELETE SET NULL',
    'ALTER TABLE rooms ADD COLUMN epoch INTEGER NOT NULL DEFAULT 0',
    'ALTER TABLE rooms ADD COLUMN creator TEXT',
    'ALTER TABLE rooms ADD COLUMN listing TEXT',
    'CREATE INDEX rooms_by_owner ON rooms (owner)',
    'CREATE INDEX rooms_by_creator ON rooms (creator)',
    'CREATE INDEX listed_rooms ON rooms (code) WHERE listing IS NOT NULL',
    'CREATE INDEX checkpoints_by_room ON checkpoints (code)',
  ],
  // A seat can change hands, so a guest's row of a result is found by member. Older results have -1 for it.
  () => ['ALTER TABLE guests_matches ADD COLUMN member INTEGER NOT NULL DEFAULT -1'],
  // A parked room is asleep since `slept_at`. With 0 there it has closed, and is kept only for its saved world.
  // `creator` is whoever has it open now, and `first_creator` is the hash of the address that made it.
  ({ bigInteger }) => [
    `ALTER TABLE rooms ADD COLUMN slept_at ${bigInteger} NOT NULL DEFAULT 0`,
    'ALTER TABLE rooms ADD COLUMN size INTEGER NOT NULL DEFAULT 0',
    'ALTER TABLE rooms ADD COLUMN first_creator TEXT',
    'UPDATE rooms SET first_creator = creator',
    'DROP INDEX rooms_by_owner',
    'CREATE INDEX rooms_by_owner ON rooms (owner) WHERE owner IS NOT NULL',
    'CREATE INDEX open_rooms ON rooms (code) WHERE is_parked = 0',
    'CREATE INDEX parked_rooms_by_age ON rooms (slept_at, size) WHERE is_parked = 1',
    'CREATE INDEX parked_rooms_by_creator ON rooms (first_creator, slept_at) WHERE is_parked = 1',
    `CREATE TABLE sleeping_totals (
      id INTEGER PRIMARY KEY,
      rooms INTEGER NOT NULL,
      bytes ${bigInteger} NOT NULL,
      counted_at ${bigInteger} NOT NULL
    )`,
  ],
  // The gallery. A map from before it has no uploader, so nobody can list it. `content` is the map's content hash.
  ({ bigInteger }) => [
    'CREATE TABLE uploaders (map_id TEXT PRIMARY KEY, guest TEXT NOT NULL, content TEXT NOT NULL)',
    'CREATE INDEX uploaders_by_guest ON uploaders (guest)',
    `CREATE TABLE listings (
      id TEXT PRIMARY KEY,
      guest TEXT NOT NULL,
      mode TEXT NOT NULL,
      name TEXT NOT NULL,
      author TEXT NOT NULL,
      search TEXT NOT NULL,
      listed_at ${bigInteger} NOT NULL,
      plays INTEGER NOT NULL DEFAULT 0,
      likes INTEGER NOT NULL DEFAULT 0
    )`,
    'CREATE INDEX listings_by_age ON listings (listed_at DESC, id)',
    'CREATE INDEX listings_by_plays ON listings (plays DESC, listed_at DESC, id)',
    'CREATE INDEX listings_by_likes ON listings (likes DESC, listed_at DESC, id)',
    'CREATE INDEX listings_by_guest ON listings (guest)',
    'CREATE TABLE likes (map_id TEXT NOT NULL, guest TEXT NOT NULL, PRIMARY KEY (map_id, guest))',
    'CREATE INDEX likes_by_guest ON likes (guest)',
    `CREATE TABLE plays (
      match_id TEXT PRIMARY KEY,
      map_id TEXT NOT NULL,
      day INTEGER NOT NULL,
      guest TEXT NOT NULL,
      address TEXT NOT NULL,
      is_counted INTEGER NOT NULL DEFAULT 0
    )`,
    'CREATE INDEX plays_by_map ON plays (map_id, day)',
    `CREATE TABLE blocks (content TEXT PRIMARY KEY, name TEXT NOT NULL, created_at ${bigInteger} NOT NULL)`,
    `CREATE TABLE reports (
      kind TEXT NOT NULL,
      target TEXT NOT NULL,
      guest TEXT NOT NULL,
      title TEXT NOT NULL,
      reason TEXT NOT NULL,
      created_at ${bigInteger} NOT NULL,
      PRIMARY KEY (kind, target, guest)
    )`,
  ],
  // Leaderboards start empty, since nobody has agreed to show the times that are stored already.
  ({ bigInteger }) => [
    ...['runs', 'entries'].flatMap((table) => [
      `CREATE TABLE ${table} (
        id TEXT PRIMARY KEY,
        board TEXT NOT NULL,
        guest TEXT NOT NULL,
        map_id TEXT NOT NULL,
        value INTEGER NOT NULL,
        ended_at ${bigInteger} NOT NULL,
        match_id TEXT NOT NULL,
        size INTEGER NOT NULL,
        seat INTEGER NOT NULL,
        name TEXT NOT NULL,
        ticks INTEGER NOT NULL,
        score INTEGER,
        about TEXT NOT NULL,
        UNIQUE (guest, board)
      )`,
      `CREATE INDEX ${table}_by_match ON ${table} (match_id, size)`,
    ]),
    'CREATE INDEX entries_by_rank ON entries (board, value, ended_at, id)',
    'CREATE INDEX entries_by_age ON entries (ended_at)',
    'CREATE TABLE streaks (guest TEXT PRIMARY KEY, last_day INTEGER NOT NULL, days INTEGER NOT NULL)',
    'CREATE INDEX streaks_by_age ON streaks (last_day)',
  ],
  // A node that has erased a guest tells the others here.
  ({ bigInteger }) => [
    `CREATE TABLE erasures (id TEXT PRIMARY KEY, digest TEXT NOT NULL, node TEXT NOT NULL, created_at ${bigInteger} NOT NULL)`,
  ],
];

async function versionOf(driver: SqlDriver): Promise<number> {
  const create = (): Promise<unknown> =>
    driver.query('CREATE TABLE IF NOT EXISTS migrations (version INTEGER PRIMARY KEY)');
  // Of two nodes that try at the same moment, one fails.
  await create().catch((error) => (error instanceof StoreUnavailable ? Promise.reject(error) : create()));
  const [{ version }] = await driver.query<{ version: number }>(
    'SELECT COALESCE(MAX(version), 0) AS version FROM migrations',
  );
  return version;
}

/** Applies those that the database lacks, each as a whole. A newer release's database is not written to. */
export async function migrate(driver: SqlDriver, migrations = MIGRATIONS): Promise<void> {
  const version = await versionOf(driver);
  if (version > migrations.length) {
    throw new BadInput(
      `${driver.location} is from a newer release of Tumbledown (data version ${version}, and this one knows ${migrations.length}). It was left as it is. Upgrade, or choose another ${driver.flag}.`,
    );
  }
  for (let next = version + 1; next <= migrations.length; next++) {
    try {
      await driver.batch([
        { sql: 'INSERT INTO migrations (version) VALUES ($1)', values: [next] },
        ...migrations[next - 1](driver.types).map((sql) => ({ sql })),
      ]);
    } catch (error) {
      // Another node may have applied it meanwhile.
      if ((await versionOf(driver)) < next) throw error;
    }
  }
}
