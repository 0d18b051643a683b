// Values that outlive the page. A browser may refuse storage, and what it holds may be anything.
import * as v from 'valibot';

interface Stored<T> {
  get(): T;
  /** Where the browser refuses to store it, it lasts as long as the page. */
  set(value: T): void;
}

interface StoredSpec<T> {
  readonly name: string;
  /** Part of the key, so pages of two versions never overwrite each other's values. */
  readonly version: number;
  readonly schema: v.GenericSchema<unknown, T>;
  /** For a value that is missing or fails the schema. */
  readonly fallback: T;
  /** `sessionStorage` belongs to one tab. */
  readonly area?: 'localStorage' | 'sessionStorage';
}

export function defineStored<T>(spec: StoredSpec<T>): Stored<T> {
  const { name, version, schema, fallback, area = 'localStorage' } = spec;
  const key = `tumbledown.${name}.${version}`;
  let cached: { value: T } | null = null;
  const read = (): T => {
    try {
      return v.parse(schema, JSON.parse(globalThis[area].getItem(key) ?? ''));
    } catch {
      return fallback;
    }
  };
  // Another tab has written it.
  globalThis.addEventListener?.('storage', (event) => {
    if (event.key === key) cached = null;
  });
  return {
    get() {
      cached ??= { value: read() };
      return cached.value;
    },
    set(value) {
      cached = { value };
      try {
        globalThis[area].setItem(key, JSON.stringify(value));
      } catch {
        // Full or forbidden: the cached value serves.
      }
    },
  };
}
