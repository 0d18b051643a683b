import { type SqlDriver, sql } from './driver.ts';

export interface Ban {
  readonly address: string;
  /** The name of the player who was there, as a reminder. */
  readonly name: string;
  readonly at: number;
}

export interface BanQueries {
  all(): Promise<Ban[]>;
  add(ban: Ban): Promise<void>;
  remove(address: string): Promise<void>;
}

export function banQueries(driver: SqlDriver): BanQueries {
  return {
    all: () => driver.query<Ban>('SELECT address, name, created_at AS at FROM bans ORDER BY created_at'),
    add: ({ address, name, at }) =>
      driver.batch([
        sql`INSERT INTO bans (address, name, created_at) VALUES (${address}, ${name}, ${at})
            ON CONFLICT (address) DO NOTHING`,
      ]),
    remove: (address) => driver.batch([sql`DELETE FROM bans WHERE address = ${address}`]),
  };
}
