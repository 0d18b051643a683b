import { build, type Plugin } from 'rolldown';
import manifest from '../package.json' with { type: 'json' };

/**
 * Bundles a program for Node into one ES module. Rolldown leaves a top-level `const` a constant, which V8 folds
 * into the loops that use it. esbuild makes it a `var`, and the laws then fetch and check it at every use.
 */
export async function bundle(
  input: string,
  file: string,
  external: RegExp[] = [],
  plugins: Plugin[] = [],
): Promise<void> {
  await build({
    input,
    plugins,
    platform: 'node',
    transform: { target: 'node20.19' },
    // Native code cannot be bundled, and is all that the package depends on.
    external: [...Object.keys(manifest.dependencies), ...external],
    // Rolldown would only warn, and leave the import to fail when the server starts.
    onLog: (level, log, report) => report(log.code === 'UNRESOLVED_IMPORT' ? 'error' : level, log),
    optimization: { inlineConst: { mode: 'all' } },
    output: { file, format: 'esm', codeSplitting: false, topLevelVar: false },
  });
}
