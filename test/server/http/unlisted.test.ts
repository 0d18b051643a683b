/** @module-tag slow */
// Nothing leads a stranger to what its owner has not listed. The routes come from the server, so a new one is covered too.
import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { postgresDriver } from '../../../server/store/postgres.ts';
import { hashSecret } from '../../../server/store/secrets.ts';
import { dateOf, today } from '../../../server/store/streaks.ts';
import { MODES } from '../../../shared/modes/index.ts';
import { scratchFolder } from '../../support/cli.ts';
import { ANN, ask, BO, courseFile, listCourse, uploadAs } from '../../support/gallery.ts';
import { addEntry, BOARD, rankedMatch } from '../../support/leaderboards.ts';
import { testWith } from '../../support/needs.ts';
import { POSTGRES } from '../../support/postgres.ts';
import { FACTS, fillAsReleased, releasedFolder } from '../../support/released-data.ts';
import { startServer } from '../../support/server.ts';
import { sharePostgres } from '../../support/shared-postgres.ts';

const postgres = sharePostgres();

const QUERIES = [
  '',
  'page=2',
  'sort=plays',
  'sort=likes&mode=caves',
  'mine=true',
  ...['%25', 'hidden', 'level', 'picture'].map((text) => `search=${text}`),
  'style=campaign&pace=normal&rules=1',
  `day=${dateOf(today())}`,
];

async function startWithRoutes(options) {
  const routes = [];
  const watch = ({ fastify }) =>
    fastify.addHook(
      'onRoute',
      ({ method, url }) => void ([method].flat().includes('GET') && routes.push(url)),
    );
  const clientDir = scratchFolder();
  writeFileSync(join(clientDir, 'index.html'), 'The page');
  subscribe('fastify.initialization', watch);
  const server = await startServer({
    ...options,
    clientDir,
    adminToken: 'a'.repeat(16),
    maxPerAddress: 10_000,
  });
  unsubscribe('fastify.initialization', watch);
  onTestFinished(server.close);
  return { server, routes };
}

/** Returns the texts that a stranger may find, and those that they must not. */
async function addData(server) {
  const { store } = server;
  const ann = hashSecret(ANN);
  const shown = await listCourse(server, ANN, { name: 'Shown course' });
  await addEntry(store, 'SHOWNREPLAY', ann, 500, { board: { ...BOARD, map: shown }, name: 'Ann' });

  const never = await uploadAs(server, ANN, courseFile({ name: 'Hidden, never listed' }));
  const [withdrawn, blocked, replaced] = await Promise.all(
    [1, 2, 3].map((variant) => listCourse(server, ANN, { name: `Hidden ${variant}`, variant })),
  );
  // The stranger has liked and reported a map that was then unlisted.
  await ask(server, `gallery/${withdrawn}/like`, { guest: BO, method: 'PUT' });
  await ask(server, 'reports', { guest: BO, method: 'POST', payload: { kind: 'map', id: withdrawn } });
  await ask(server, `gallery/${withdrawn}`, { guest: ANN, method: 'DELETE' });
  await store.gallery.block(blocked);
  const successor = await uploadAs(server, ANN, courseFile({ variant: 4 }));
  await ask(server, `gallery/${successor}`, { guest: ANN, method: 'PUT', payload: { replaces: replaced } });

  await addEntry(store, 'HIDDENBYITSMAP', ann, 500, {
    board: { ...BOARD, map: never },
    name: 'Hidden racer',
  });
  await store.leaderboards.unlist(
    ann,
    await addEntry(store, 'HIDDENAGAIN', ann, 500, { name: 'Hidden again' }),
  );
  for (const [index, board] of [{ map: shown }, {}, { day: dateOf(today()) }].entries())
    await store.rooms.apply(rankedMatch(`HIDDEN${index}`, ann, 400, { board: { ...BOARD, ...board } }));
  const room = await server.openRoom({ map: never });

  const released = [FACTS.cave.id, FACTS.hill.id, FACTS.replay, FACTS.running.code, 'Walker'];
  return {
    open: [shown, successor, 'SHOWNREPLAY'],
    secret: [never, withdrawn, blocked, replaced, room.code, ann, 'Hidden', 'HIDDEN', ...released],
    maps: [never, FACTS.cave.id, FACTS.hill.id],
  };
}

/** Fills each parameter with every value that a stranger knows. */
function pathsOf(route, known) {
  const [parameter] = /:\w+|\*/.exec(route) ?? [];
  if (!parameter) return [route];
  const values = parameter === ':mode' ? MODES.map(({ rules }) => rules.name) : known;
  return values.flatMap((value) => pathsOf(route.replace(parameter, value), known));
}

async function expectNothingFound(options) {
  const { server, routes } = await startWithRoutes(options);
  const { open, secret, maps } = await addData(server);
  expect(routes).toEqual(expect.arrayContaining(['/admin', '/metrics', '/api/leaderboards/:mode/:map']));
  const known = [...open, ...MODES.map((mode) => mode.maps[0].id), 'first-steps', '%25', 'tumbledown.db'];
  const found = new Set();
  for (const path of new Set(routes.flatMap((route) => pathsOf(route, known)))) {
    for (const query of QUERIES) {
      const answers = await Promise.all(
        [{}, { 'x-guest': BO }].map((headers) => server.app.inject({ url: `${path}?${query}`, headers })),
      );
      const text = JSON.stringify(answers.map(({ headers, body }) => [headers, body]));
      expect(
        secret.filter((each) => text.includes(each)),
        `${path}?${query}`,
      ).toEqual([]);
      for (const each of open) if (!path.includes(each) && text.includes(each)) found.add(each);
      if (answers.every(({ statusCode }) => statusCode === 404)) break;
    }
  }
  // The same walk does find all that is listed.
  expect([...found].sort()).toEqual(open.toSorted());

  // Whoever has a map's link can play it, but cannot list it, even by uploading it again.
  for (const id of maps) {
    const file = await (await fetch(`${server.url}api/maps/${id}`)).text();
    for (const guest of [BO, FACTS.guest]) {
      expect(await uploadAs(server, guest, file)).toBe(id);
      expect((await ask(server, `gallery/${id}`, { guest, method: 'PUT' })).status).toBe(403);
      expect((await ask(server, `gallery/${id}`, { guest })).status).toBe(404);
    }
  }
  expect((await ask(server, 'gallery')).body).toHaveLength(2);
  expect((await ask(server, 'records', { guest: FACTS.guest })).body).toMatchObject(FACTS.records);
}

test("no route gives away an unlisted map, time or replay, or any of the release's data", () =>
  expectNothingFound({ dataDir: releasedFolder() }));

testWith(POSTGRES)('nor does any on PostgreSQL', async () => {
  const databaseUrl = await postgres.createDatabase();
  const driver = postgresDriver(databaseUrl);
  await fillAsReleased(driver).finally(driver.close);
  await expectNothingFound({ databaseUrl });
});
