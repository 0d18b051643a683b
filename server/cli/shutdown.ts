// Every way of asking the server to stop leads to the same shutdown, once.
import manifest from '../../package.json' with { type: 'json' };

const WATCH_PARENT_EVERY_MS = 200;

/** Whether npm or npx runs this very command, and waits for it. */
function isRunByNpm(): boolean {
  const script = process.env.npm_lifecycle_script ?? '';
  return script === manifest.scripts.start || /^['"]?tumbledown\b[^&]*$/.test(script);
}

/** `stop` is given the cause, and resolves to whether everything was saved. */
export function exitOnSignals(stop: (signal: string) => Promise<boolean>): void {
  let isStopping = false;
  async function exit(signal: string): Promise<void> {
    // npm passes Ctrl-C on, so it arrives twice.
    if (isStopping) return;
    isStopping = true;
    process.exit((await stop(signal)) ? 0 : 1);
  }
  for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP']) process.on(signal, exit);
  if (!isRunByNpm()) return;
  // npm does not pass SIGHUP on, and the shell that npx starts passes no signal on. Each just ends.
  const parent = process.ppid;
  setInterval(() => process.ppid === parent || exit('the end of npm'), WATCH_PARENT_EVERY_MS).unref();
}
