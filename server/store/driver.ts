// All that the store needs of a database. Its SQL is what SQLite and PostgreSQL share, with $1, $2 for values.
import { DiskFull, StoreUnavailable } from './errors.ts';

export type SqlValue = string | number | Uint8Array | null;

export interface Statement {
  readonly sql: string;
  readonly values?: readonly SqlValue[];
}

/** A template in which every interpolation becomes a bound value. */
export function sql(parts: TemplateStringsArray, ...values: SqlValue[]): Statement {
  return { sql: parts.reduce((text, part, index) => `${text}$${index}${part}`), values };
}

/** The column types that databases name differently. */
export interface ColumnTypes {
  /** Read back as a Uint8Array. */
  readonly bytes: string;
  /** Up to 2^53, and read back as a number. */
  readonly bigInteger: string;
}

export interface SqlDriver {
  /** Where the data is, for messages. It holds no password. */
  readonly location: string;
  /** The flag that chooses another location. */
  readonly flag: string;
  readonly types: ColumnTypes;
  query<Row>(sql: string, values?: readonly SqlValue[]): Promise<Row[]>;
  /** All of them take effect, durably, or none does. */
  batch(statements: readonly Statement[]): Promise<void>;
  close(): Promise<void>;
}

/** Deletes the rows in which a column is below `limit`. It looks first, so that an idle server writes nothing. */
export async function deleteBelow(
  driver: SqlDriver,
  table: string,
  column: string,
  limit: number,
): Promise<void> {
  const [rows, values] = [`FROM ${table} WHERE ${column} < $1`, [limit]];
  const found = await driver.query(`SELECT 1 ${rows} LIMIT 1`, values);
  if (found.length > 0) await driver.batch([{ sql: `DELETE ${rows}`, values }]);
}

/** Only an error's name and message cross from a driver's thread, so the name says what kind it is. */
export type FaultKind = 'TransientError' | 'DiskFullError' | 'DamageError';

export const faultOf = (kind: FaultKind, message?: string): Error =>
  Object.assign(new Error(message), { name: kind });

export const isFault = (error: unknown, kind: FaultKind): boolean => (error as Error).name === kind;

/** Throws what a driver's thread has thrown, as StoreUnavailable if it says nothing against the statement. */
export function rethrowFault(error: Error): never {
  if (isFault(error, 'DiskFullError')) throw new DiskFull(error);
  throw isFault(error, 'TransientError') ? new StoreUnavailable(error) : error;
}
