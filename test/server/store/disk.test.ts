// The kernel refuses the real server's writes, by a limit on file sizes that is set and lifted in mid-match.
/** @module-tag slow */
import { expect } from 'vitest';
import { scratchFolder, serveProcess } from '../../support/cli.ts';
import { program, testWith } from '../../support/needs.ts';
import { eventually, expectWholeReplay, startMatchAt } from '../../support/player.ts';
import { run } from '../../support/programs.ts';

const PRLIMIT = program('prlimit');

testWith(PRLIMIT)(
  'while the disk fails play goes on, /healthz and the log say so, and then all is saved',
  async () => {
    const flags = ['--data-dir', scratchFolder()];
    const server = await serveProcess(flags);
    const limitFiles = (bytes) => run([PRLIMIT.path, `--pid=${server.child.pid}`, `--fsize=${bytes}:`]);
    const health = async () => (await fetch(`${server.url}healthz`)).json();
    const session = await startMatchAt(server.url);
    await eventually(() => session.replica?.reader.world.tick > 120);

    await limitFiles(0);
    await eventually(async () => (await health()).status === 'degraded');
    expect((await health()).message).toMatch(/^Saving fails: .*disk/);
    await eventually(() => server.output.stderr.includes('Saving has failed'));
    await eventually(() => session.room.phase === 'results');
    expect(session.room.result.replay).toBeUndefined();
    expect(session.totals.desyncs).toBe(0);

    await limitFiles('unlimited');
    const replay = await eventually(() => session.room.result.replay);
    expect(await health()).toEqual({ status: 'ok' });
    await eventually(() => server.output.stderr.includes('Saving works again'));
    await server.stop('SIGKILL');
    await expectWholeReplay((await serveProcess(flags)).url, replay);
  },
);
