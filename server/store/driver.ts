// All that the store needs of a database. Its SQL is what SQLite and PostgreSQL share, with $1, $2 for values.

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

/** The name under which the cause of a StoreUnavailable crosses from a driver's thread. */
export const TRANSIENT_ERROR = 'TransientError';
