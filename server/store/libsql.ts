import { createRequire } from 'node:module';
import type Database from 'libsql';
import { BadInput } from '../../shared/engine/world/bad-input.ts';

/** libsql is native code, which some platforms lack. It is loaded on first use, so that all else works there. */
export function loadLibsql(): typeof Database {
  try {
    return createRequire(import.meta.url)('libsql');
  } catch (error) {
    const [cause] = (error as Error).message.split('\n');
    throw new BadInput(
      `A data folder needs libsql, whose binary for ${process.platform} on ${process.arch} cannot be loaded (${cause}). Install again with optional packages, or use PostgreSQL with --database-url.`,
    );
  }
}
