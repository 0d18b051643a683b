// Puts the server together: one registry of rooms, with HTTP and the WebSocket in front of it.

import { randomInt } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import Fastify, { type FastifyInstance, LogController } from 'fastify';
import type { Mode } from '../../shared/engine/mode/mode.ts';
import { TICKS_PER_SECOND } from '../../shared/engine/world/units.ts';
import { type Backend, openClusterBackend, openFolderBackend } from '../cluster/backend.ts';
import type { RegistryFactory } from '../cluster/node.ts';
import { createMetrics } from '../matches/metrics.ts';
import { createWorldWorkers } from '../matches/saves.ts';
import { REAL_TIMER, tuneGarbageCollector } from '../matches/scheduler.ts';
import { createMatchThreads, stopThreads } from '../matches/thread/threads.ts';
import { createMemoryBudget, startReleasingMemory } from '../memory/budget.ts';
import { CLOSE_REASONS } from '../rooms/connection.ts';
import type { ServerLimits } from '../rooms/limits.ts';
import { memoryForWorlds } from '../rooms/loaded-worlds.ts';
import { createLoadGauge, watchLoad } from '../rooms/overload.ts';
import {
  createRegistry,
  type FinalSave,
  healthProblemOf,
  openRooms,
  type RoomServices,
  saveRooms,
  startTicking,
} from '../rooms/registry.ts';
import { startPruning } from '../store/prune.ts';
import { createWriteQueue } from '../store/write-queue.ts';
import { createUploadedMaps } from '../uploads/uploaded-maps.ts';
import { addAdminRoutes } from './admin-routes.ts';
import { createDownloadPacer } from './downloads.ts';
import { answerErrors, sendError } from './errors.ts';
import { addGalleryRoutes } from './gallery-routes.ts';
import { guestOf } from './guest.ts';
import { addLeaderboardRoutes } from './leaderboard-routes.ts';
import { addressOf, limitConnections, limitRequests } from './limits.ts';
import { createListGuards } from './list-guards.ts';
import { addMapRoutes, addMapUploadRoute } from './map-routes.ts';
import { refuseForeignOrigins, secureHeaders, servePage } from './page.ts';
import { dropForwardedPorts } from './proxy-headers.ts';
import { addReplayRoutes } from './replay-routes.ts';
import { addReportRoutes } from './report-routes.ts';
import { addRoomRoutes } from './room-routes.ts';
import { acceptSockets, addSocketRoute } from './socket.ts';
import { acceptUploads } from './uploads.ts';
import { addWorldRoutes } from './world-routes.ts';

const MAX_JSON_BYTES = 16 * 1024;
const REQUEST_TIMEOUT_MS = 60_000;
/** Both count from the signal, and keep a shutdown under 3 s. */
const SAVE_TIMEOUT_MS = 1600;
const LEAVE_TIMEOUT_MS = 2000;
export const DEFAULT_MAX_DISK_MB = 2048;
/** The share of --max-disk for maps. They are never removed to make room, so they must leave some for replays. */
const MAPS_SHARE = 0.5;

/** An admin who shares a banned address can still lift the ban, and a banned guest can still erase their data. */
const OPEN_TO_BANNED: readonly (string | undefined)[] = ['/admin', '/api/guest'];

export interface AppOptions extends ServerLimits {
  readonly modes: readonly Mode[];
  readonly clientDir: string;
  readonly dataDir: string;
  /** A PostgreSQL database, which then takes the folder's place. */
  readonly databaseUrl?: string;
  /** Ends in a slash. */
  readonly publicUrl?: string;
  /** Addresses and CIDR ranges whose X-Forwarded headers are believed. */
  readonly trustProxy?: string[];
  readonly snapshotRate: number;
  /** In MiB. */
  readonly maxDisk?: number;
  /** In MiB. The default is what the process may use. */
  readonly maxMemory?: number;
  readonly adminToken?: string;
  /** How busy the server is, from 0 to 1. One that is overloaded on purpose passes `() => 0`. */
  readonly loadGauge?: () => number;
  /** How far a match may fall behind the clock and still be ranked. */
  readonly maxLagMs?: number;
  readonly isQuiet?: boolean;
}

interface App extends Pick<Backend, 'registry' | 'store' | 'location' | 'announce'> {
  readonly app: FastifyInstance;
  /** Call it once the app has closed. If it has not, the log says what was lost. */
  hasSavedAll(): boolean;
}

/** Waits for the job, but no longer than this. */
const within = (ms: number, job: Promise<unknown>): Promise<unknown> =>
  Promise.race([job, delay(ms, undefined, { ref: false })]);

export async function createApp(options: AppOptions): Promise<App> {
  tuneGarbageCollector();
  const app = Fastify({
    logger: !options.isQuiet && { stream: process.stderr },
    // A request's address can hold a room's code.
    logController: new LogController({ disableRequestLogging: true }),
    trustProxy: options.trustProxy ?? false,
    bodyLimit: MAX_JSON_BYTES,
    requestTimeout: REQUEST_TIMEOUT_MS,
    forceCloseConnections: true,
  });
  limitConnections(app.server, options, options.trustProxy !== undefined);
  const maxBytes = (options.maxDisk ?? DEFAULT_MAX_DISK_MB) * 2 ** 20;
  const workers = createWorldWorkers();
  const threads = createMatchThreads();
  const loadedWorlds: RoomServices['loadedWorlds'] = new Map();
  const memory = createMemoryBudget(options.maxMemory, () => memoryForWorlds(loadedWorlds.values()));
  const { promRegistry, meter } = createMetrics(() => registry);
  const makeRegistry: RegistryFactory = (rooms) =>
    createRegistry({
      modes: options.modes,
      nowMs: REAL_TIMER.nowMs,
      maxLagMs: options.maxLagMs,
      randomWord: () => randomInt(2 ** 32),
      findMap: (...args) => uploadedMaps.find(...args),
      workers,
      threads,
      writeQueue: createWriteQueue(rooms, app.log),
      loadedWorlds,
      memory,
      limits: options,
      maxStoredBytes: maxBytes,
      isOverloaded: () => load.isOverloaded(),
      ticksPerSnapshot: TICKS_PER_SECOND / options.snapshotRate,
      log: app.log,
      meter,
    });
  const backend: Backend = options.databaseUrl
    ? await openClusterBackend(options.databaseUrl, () => load.share(), makeRegistry)
    : await openFolderBackend(options.dataDir, makeRegistry);
  const { registry, store, location, announce } = backend;
  const load = watchLoad(options.loadGauge ?? createLoadGauge(), app.log, () => openRooms(registry));
  const uploadedMaps = createUploadedMaps(store.maps, maxBytes * MAPS_SHARE, memory);

  await backend.recover();
  const stopPruning = startPruning(async () => backend.shouldPrune() && store.prune(maxBytes), app.log);
  const stopReleasing = startReleasingMemory(memory, () => {
    void uploadedMaps.stopIfIdle();
    if (loadedWorlds.size === 0) void workers.slow.stopIfIdle();
  });
  const stopTicking = startTicking(registry, REAL_TIMER);
  let saving: FinalSave | undefined;
  let leaving: Promise<unknown> | undefined;
  // The rooms are saved and handed over while their sockets close.
  await acceptSockets(app, () => {
    stopTicking();
    saving = saveRooms(registry);
    leaving = within(LEAVE_TIMEOUT_MS, backend.leave(within(SAVE_TIMEOUT_MS, saving.done)));
  });
  app.addHook('onClose', async () => {
    stopPruning();
    stopReleasing();
    load.stop();
    await leaving;
    // What was committed is safe even if the database cannot tidy up.
    const closing = store.close().catch((err) => app.log.warn({ err }, 'The database did not close cleanly'));
    await Promise.all([
      workers.quick.stop(),
      workers.slow.stop(),
      stopThreads(threads),
      uploadedMaps.close(),
      closing,
    ]);
    const unsaved = saving?.unsaved();
    if (unsaved) app.log.error(unsaved, `The latest changes to these rooms were not saved: ${unsaved.cause}`);
  });

  const nodeOrigins = (): string[] => registry.cluster?.origins() ?? [];
  if (options.trustProxy) dropForwardedPorts(app);
  await secureHeaders(app, nodeOrigins);
  refuseForeignOrigins(app, () => nodeOrigins().concat(options.publicUrl ?? []));
  answerErrors(app);
  await servePage(app, options.clientDir, options.publicUrl);
  app.get('/healthz', async ({ headers: { origin } }, reply) => {
    // A page from another node asks before it opens a socket here. Just after a start, that node is not yet known.
    if (origin && registry.cluster) reply.header('access-control-allow-origin', '*');
    // Still 200: play goes on, and a restart would lose what is waiting to be saved.
    const message = healthProblemOf(registry);
    return message ? { status: 'degraded', message } : { status: 'ok' };
  });
  app.get('/metrics', async (_request, reply) =>
    reply.type(promRegistry.contentType).send(await promRegistry.metrics()),
  );
  await app.register(async (limited) => {
    const { adminToken } = options;
    await limitRequests(limited, options);
    if (adminToken) await limited.register(async (admin) => addAdminRoutes(admin, backend, adminToken));
    // A banned socket is let through, so that it can be told why.
    limited.addHook('onRequest', async (request, reply) => {
      if (
        registry.bans.has(addressOf(request)) &&
        !request.ws &&
        !OPEN_TO_BANNED.includes(request.routeOptions.url)
      )
        return sendError(reply, 403, CLOSE_REASONS.banned.message);
    });
    const guards = createListGuards(limited, options);
    addSocketRoute(limited, registry);
    addRoomRoutes(limited, registry, options.publicUrl);
    const paceDownload = createDownloadPacer();
    addReplayRoutes(limited, store.matches, paceDownload);
    addLeaderboardRoutes(limited, options.modes, store, guards);
    await limited.register(async (files) => {
      const addUploadRoute = acceptUploads(files, options, memory);
      addMapUploadRoute(addUploadRoute, uploadedMaps);
      addWorldRoutes(files, addUploadRoute, backend, options.publicUrl);
    });
    addMapRoutes(limited, uploadedMaps, paceDownload);
    addGalleryRoutes(limited, guards, store.gallery, options.modes);
    addReportRoutes(limited, guards, store);
    limited.delete('/api/guest', guards.erasing, async (request, reply) => {
      await backend.eraseGuest(guestOf(request));
      return reply.code(204).send();
    });
  });
  return { app, registry, store, location, announce, hasSavedAll: () => !saving?.unsaved() };
}
