import { once } from 'node:events';
import { mkdir, mkdtemp, rmdir, writeFile } from 'node:fs/promises';
import { type AddressInfo, createServer, isIP } from 'node:net';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Command, InvalidArgumentError } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import type { Mode } from '../../shared/engine/mode/mode.ts';
import { BadInput } from '../../shared/engine/world/bad-input.ts';
import { TICKS_PER_SECOND } from '../../shared/engine/world/units.ts';
import { MIN_TOKEN_LENGTH } from '../http/admin-routes.ts';
import { type AppOptions, createApp, DEFAULT_MAX_DISK_MB } from '../http/app.ts';
import { DEFAULT_LIMITS } from '../rooms/limits.ts';
import { banner, localUrl } from './banner.ts';
import { baseUrl, databaseUrlFlag, dataDirFlag, flag, wholeNumber } from './flags.ts';
import { exitOnSignals } from './shutdown.ts';

/** This file lies two folders below the package's root, both in the source and in the bundle. */
const CLIENT_DIR = fileURLToPath(new URL('../../dist/client', import.meta.url));
const SNAPSHOT_RATES = [10, 12, 15, 20, 30, 60];

interface ServeFlags extends Omit<AppOptions, 'clientDir' | 'modes'> {
  readonly host: string;
  readonly port?: number;
  readonly addressFile?: string;
}

const parsePort = wholeNumber(0, 65535);

function parseProxies(text: string): string[] {
  const ranges = text.split(',').map((range) => range.trim());
  for (const range of ranges) {
    const [, address = '', bits = '1'] = /^([^/]+)(?:\/(\d+))?$/.exec(range) ?? [];
    if (!isIP(address) || Number(bits) < 1 || Number(bits) > (isIP(address) === 4 ? 32 : 128)) {
      throw new InvalidArgumentError(
        "List your proxies' addresses or ranges, such as 127.0.0.1,172.16.0.0/12.",
      );
    }
  }
  return ranges;
}

function parseSnapshotRate(text: string): number {
  if (SNAPSHOT_RATES.includes(Number(text))) return Number(text);
  throw new InvalidArgumentError(`It must divide ${TICKS_PER_SECOND}: use ${SNAPSHOT_RATES.join(', ')}.`);
}

function parseSwitch(text: string): boolean {
  if (text === 'on' || text === 'off') return text === 'on';
  throw new InvalidArgumentError('Use on or off.');
}

/** Many hosting services set PORT. The flag and its own variable come first. */
function portOf({ port }: ServeFlags): number {
  try {
    return port ?? parsePort(process.env.PORT ?? '8080');
  } catch (error) {
    throw new BadInput(`PORT cannot be "${process.env.PORT}". ${(error as Error).message}`);
  }
}

async function checkDataDir(dataDir: string): Promise<void> {
  try {
    await mkdir(dataDir, { recursive: true });
    await rmdir(await mkdtemp(join(dataDir, '.probe-')));
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    const advice = code === 'ENOSPC' ? 'Its disk is full. Make room' : 'Give this user write access';
    throw new BadInput(
      `Cannot write to the data folder ${resolve(dataDir)} (${code}). ${advice}, or choose another with --data-dir.`,
    );
  }
}

function explainListenError({ code }: NodeJS.ErrnoException, host: string, port: number): BadInput {
  if (code === 'EADDRINUSE')
    return new BadInput(`Port ${port} is in use. Stop what uses it, or choose another with --port.`);
  if (code === 'EACCES')
    return new BadInput(`This user may not use port ${port}. Choose one above 1023 with --port.`);
  return new BadInput(
    `Cannot listen on ${host} (${code}). Choose one of this machine's addresses with --host.`,
  );
}

/** This comes before any room is loaded, since a taken port most likely means that this server is running already. */
async function checkPort(host: string, port: number): Promise<void> {
  const probe = createServer((socket) => socket.destroy()).listen({ host, port });
  await once(probe, 'listening').catch((error) => Promise.reject(explainListenError(error, host, port)));
  await once(probe.close(), 'close');
}

async function serve(
  modes: readonly Mode[],
  flags: ServeFlags,
  ignored: Record<string, string>,
): Promise<void> {
  const port = portOf(flags);
  // This is not checked in the flag's parser, whose error would repeat the token.
  if (flags.adminToken && flags.adminToken.length < MIN_TOKEN_LENGTH)
    throw new BadInput(`--admin-token needs at least ${MIN_TOKEN_LENGTH} characters.`);
  // A log on a full disk must not end the matches.
  process.stderr.on('error', () => {});
  if (!flags.databaseUrl) await checkDataDir(flags.dataDir);
  await checkPort(flags.host, port);
  const { app, registry, location, announce, hasSavedAll } = await createApp({
    ...flags,
    modes,
    clientDir: CLIENT_DIR,
  });
  // The banner says where it listens, so Fastify need not.
  app.log.level = 'warn';
  await app.listen({ host: flags.host, port }).catch(async (error) => {
    await app.close();
    throw explainListenError(error, flags.host, port);
  });
  app.log.level = 'info';
  exitOnSignals(async (signal) => {
    app.log.info({ signal, rooms: registry.rooms.size }, 'The server is stopping');
    await app.close();
    return hasSavedAll();
  });
  const address = app.server.address() as AddressInfo;
  await announce(flags.publicUrl ?? localUrl(flags.host, address.port)).catch(async (error) => {
    await app.close();
    throw error;
  });
  for (const [variable, value] of Object.entries(ignored))
    app.log.warn({ variable, value }, 'A variable was ignored, since it is a Kubernetes service link');
  // Players can do without the file, so this is no reason to stop.
  if (flags.addressFile)
    await writeFile(flags.addressFile, localUrl(flags.host, address.port)).catch((error) =>
      app.log.warn({ cause: error.message }, 'The address was not written. Choose another --address-file'),
    );
  app.log.info({ version: manifest.version, port: address.port, data: location }, 'The server has started');
  console.log(banner(flags.host, address.port, flags.publicUrl));
}

/** `ignored` holds the variables that were set, but are no settings. */
export function serveCommand(modes: readonly Mode[], ignored: Record<string, string>): Command {
  return new Command('serve')
    .description('run the server (the default)')
    .addOption(flag('--host <address>', 'the address to listen on').default('0.0.0.0'))
    .addOption(
      flag('--port <number>', 'the port; 0 takes any free one (default: PORT, or 8080)').argParser(parsePort),
    )
    .addOption(flag('--address-file <file>', 'where to write the local address, for a health check'))
    .addOption(dataDirFlag())
    .addOption(databaseUrlFlag('a PostgreSQL database that several nodes can share, in place of the folder'))
    .addOption(flag('--public-url <url>', 'the address that players use, behind a proxy').argParser(baseUrl))
    .addOption(
      flag('--trust-proxy <ranges>', 'proxies whose X-Forwarded headers are believed').argParser(
        parseProxies,
      ),
    )
    .addOption(flag('--admin-token <secret>', 'turns on the page /admin, with this as its password'))
    .addOption(
      flag('--public-lists <on|off>', 'the gallery, the leaderboards and the list of rooms')
        .argParser(parseSwitch)
        .default(true, 'on'),
    )
    .addOption(
      flag('--max-rooms <count>', 'rooms that are awake at once')
        .argParser(wholeNumber(1, 10_000))
        .default(DEFAULT_LIMITS.maxRooms),
    )
    .addOption(
      flag('--max-per-address <count>', 'sockets, and rooms, for one address')
        .argParser(wholeNumber(1, 100_000))
        .default(
          DEFAULT_LIMITS.maxPerAddress,
          `${DEFAULT_LIMITS.maxPerAddress} sockets and ${DEFAULT_LIMITS.maxRoomsPerAddress} rooms`,
        ),
    )
    .addOption(
      flag('--snapshot-rate <hz>', 'diffs sent each second').argParser(parseSnapshotRate).default(30),
    )
    .addOption(
      flag('--max-disk <MiB>', 'stored data, beyond which the oldest replays go')
        .argParser(wholeNumber(16, 10_000_000))
        .default(DEFAULT_MAX_DISK_MB),
    )
    .addOption(
      flag(
        '--max-memory <MiB>',
        "memory, beyond which large worlds and uploads are refused (default: the container's or the machine's)",
      ).argParser(wholeNumber(256, 10_000_000)),
    )
    .action((flags: ServeFlags, command: Command) => {
      const isDefault = command.getOptionValueSource('maxPerAddress') === 'default';
      return serve(modes, isDefault ? { ...DEFAULT_LIMITS, ...flags } : flags, ignored);
    });
}
