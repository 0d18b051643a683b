// Two ways to build the Dockerfile and run it. Each gives the image's `config`, and the command lines that
// `serve` on a port of loopback and that `exec` a program beside the server. The volume outlives a restart.
import { mkdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { ROOT } from '../support/needs.ts';
import { run } from '../support/programs.ts';

const NAME = `tumbledown-check-${process.pid}`;

async function buildWithDocker(port) {
  await run(['docker', 'build', '--tag', NAME, ROOT]);
  onTestFinished(async () => {
    await run(['docker', 'volume', 'rm', '--force', NAME]);
    await run(['docker', 'rmi', NAME]);
  });
  const flags = ['--rm', '--name', NAME, '--volume', `${NAME}:/data`, '--publish', `127.0.0.1:${port}:9000`];
  return {
    engine: 'Docker',
    config: JSON.parse(await run(['docker', 'image', 'inspect', NAME]))[0].Config,
    serve: ['docker', 'run', ...flags, NAME, '--port', '9000'],
    exec: ['docker', 'exec', NAME],
  };
}

async function buildWithBuildah(port) {
  const cache = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'tumbledown');
  const base = `stand-in-node-${process.version}`;
  mkdirSync(cache, { recursive: true });
  await run([join(import.meta.dirname, 'stand-in-base.sh'), cache, base]);

  const buildah = [
    'buildah',
    '--root',
    `${cache}/storage`,
    '--runroot',
    `${cache}/run`,
    '--storage-driver=vfs',
  ];
  const flags = ['--isolation=chroot', '--pull-never', '--format=docker'];
  await run([...buildah, 'bud', ...flags, `--build-arg=BASE=${base}`, '--tag', NAME, ROOT]);
  onTestFinished(() => run([...buildah, 'rmi', '--force', NAME]));
  const container = await run([...buildah, 'from', '--pull-never', NAME]);
  const { config } = JSON.parse(await run([...buildah, 'inspect', '--type=image', NAME])).Docker;
  // A chroot shares this machine's network.
  const listen = ['--host', '127.0.0.1', '--port', `${port}`];
  const exec = [...buildah, 'run', '--isolation=chroot', container, '--'];
  return {
    engine: 'buildah, on a stand-in base',
    config,
    serve: [...exec, ...config.Entrypoint, ...listen],
    exec,
  };
}

export async function buildImage(port) {
  const hasEngine = await run(['docker', 'info']).then(
    () => true,
    () => false,
  );
  return hasEngine ? buildWithDocker(port) : buildWithBuildah(port);
}
