import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { resolveConfig } from '../../../server/matches/config.ts';
import { createUploadedMaps } from '../../../server/uploads/uploaded-maps.ts';
import { readMap } from '../../../shared/engine/maps/format.ts';
import { MAX_FILE_BYTES } from '../../../shared/engine/maps/map.ts';
import { LEVEL_ROWS, levelsFile } from '../../support/levels.ts';
import { hillPng } from '../../support/png.ts';
import { startServer } from '../../support/server.ts';

const dataDir = mkdtempSync(join(tmpdir(), 'tumbledown-'));
let server;
beforeAll(async () => {
  server = await startServer({ dataDir });
});
afterAll(async () => {
  await server.close();
  rmSync(dataDir, { recursive: true });
});

const get = (path) => fetch(`${server.url}api/${path}`);
async function upload(body, type = 'application/octet-stream') {
  const response = await fetch(`${server.url}api/maps`, {
    method: 'POST',
    headers: { 'content-type': type },
    body,
  });
  return { status: response.status, ...(await response.json()) };
}

/** Announces a body, and sends none of it. */
function announce(bytes) {
  const headers = {
    'content-type': 'application/octet-stream',
    'content-length': bytes,
    expect: '100-continue',
  };
  const held = request(`${server.url}api/maps`, { method: 'POST', headers }).on('error', () => {});
  held.flushHeaders();
  return held;
}

test('levels are stored under ids that come from their content, and served in the native format', async () => {
  const { status, maps } = await upload(levelsFile());
  expect(status).toBe(201);
  expect(maps).toMatchObject([
    { name: 'Level 1', mode: 'caves', author: 'Tumbledown' },
    { name: 'Level 2', mode: 'caves', author: '' },
  ]);
  const text = await (await get(`maps/${maps[0].id}`)).text();
  expect(readMap(text).map.rows).toEqual(LEVEL_ROWS.map((row) => row.padEnd(20)));
  expect((await upload(text, 'application/json')).maps).toEqual([maps[0]]);

  const credited = (await upload(levelsFile({ author: 'Another' }))).maps;
  expect(credited[0].id).not.toBe(maps[0].id);
  expect(credited[1].id).toBe(maps[1].id);
  expect((await get(`maps/${maps[0].id}/picture`)).status).toBe(404);
  expect(await (await get('maps/nothing')).json()).toMatchObject({ error: 'Not Found' });
});

test('a PNG keeps its picture, which is part of its id', async () => {
  const [{ id, mode }] = (await upload(hillPng())).maps;
  expect(mode).toBe('archery');
  const picture = await get(`maps/${id}/picture`);
  expect(picture.headers.get('content-type')).toBe('image/png');
  expect(Buffer.from(await picture.arrayBuffer())).toEqual(hillPng());
  expect((await upload(await (await get(`maps/${id}`)).text())).maps[0].id).toBe(id);
  expect((await upload(hillPng({ solid: [1, 2, 3, 255] }))).maps[0].id).not.toBe(id);
});

test("a room on an uploaded map takes the map's mode, unless another is named", async () => {
  const [{ id }] = (await upload(hillPng())).maps;
  const { code } = await server.openRoom({ map: id, bots: 2, start: true });
  expect(await (await get(`rooms/${code}`)).json()).toMatchObject({ mode: 'archery' });
  expect((await server.openRoom({ map: id, mode: 'caves' })).message).toMatch('is for archery, not caves');

  const resolve = (request, previous) => resolveConfig(server.registry.services, request, 2, previous);
  const switched = await resolve({ map: id }, await resolve({ mode: 'caves' }));
  const kept = await resolve({ options: { wind: 'gale' } }, switched);
  expect([kept.mode.rules.name, kept.map.id, kept.options.wind]).toEqual(['archery', id, 'gale']);
});

test('a bad file is refused with its cause, and none of its levels is stored', async () => {
  const before = await server.store.maps.totalBytes();
  expect(await upload(levelsFile({ author: 'Unstored', second: LEVEL_ROWS.slice(1) }))).toEqual({
    status: 400,
    error: 'Bad Request',
    message: 'Level 2, line 18: A level has 12 rows, and this has 11.',
  });
  expect(await upload('')).toMatchObject({ status: 400, message: 'The file is empty.' });
  expect((await upload('x', 'multipart/form-data; boundary=x')).status).toBe(415);
  expect(await server.store.maps.totalBytes()).toBe(before);
});

test('asked for a part, the route stores the good levels and names the bad one', async () => {
  const post = (query) =>
    fetch(`${server.url}api/maps?${query}`, {
      method: 'POST',
      body: levelsFile({ second: LEVEL_ROWS.slice(1) }),
    });
  const warnings = ['Left out: Level 2, line 18: A level has 12 rows, and this has 11.'];
  expect(await (await post('partial=true')).json()).toMatchObject({ maps: [{ name: 'Level 1' }], warnings });
  expect(await (await post('partial=true&store=false')).json()).toEqual({
    files: [expect.any(String)],
    warnings,
  });
  expect((await post('partial=yes')).status).toBe(400);
});

test('a dead link says that this server does not have the map', async () => {
  const id = 'ab'.repeat(12);
  for (const request of [{ map: id }, { map: id.slice(5) }, { map: id, mode: 'caves' }])
    expect((await server.openRoom(request)).message).toMatch(/^This server does not have that map/);
  expect((await (await get(`maps/${id}`)).json()).message).toMatch('does not have that map');
  expect((await server.openRoom({ map: 'typo', mode: 'caves' })).message).toMatch('Caves has no map "typo"');
});

test('uploads are limited in size, alone and together, before their bodies arrive', async () => {
  const huge = announce(MAX_FILE_BYTES + 1);
  expect((await new Promise((resolve) => huge.on('response', resolve))).statusCode).toBe(413);
  huge.destroy();

  const slow = [announce(MAX_FILE_BYTES), announce(MAX_FILE_BYTES)];
  await Promise.all(slow.map((held) => once(held, 'continue')));
  const becomes = (status) =>
    vi.waitFor(async () => expect((await upload(levelsFile())).status).toBe(status), 60_000);
  await becomes(429);
  for (const held of slow) held.destroy();
  await becomes(201);
});

test('the queue and the space are bounded, and a known map is still welcome', async () => {
  await upload(levelsFile());
  const uploadedMaps = createUploadedMaps(
    server.store.maps,
    await server.store.maps.totalBytes(),
    server.registry.services.memory,
  );
  const flood = await Promise.allSettled(Array.from({ length: 70 }, () => uploadedMaps.find('nothing')));
  expect(flood.filter(({ reason }) => /busy/.test(reason))).toHaveLength(6);
  await expect(uploadedMaps.upload(Buffer.from(levelsFile({ author: 'New' })))).rejects.toThrow('is full');
  expect((await uploadedMaps.upload(Buffer.from(levelsFile()))).maps).toHaveLength(2);
  await uploadedMaps.close();
});

test('a map outlives the server, and so do more rooms on it than its queue holds', async () => {
  const [{ id }] = (await upload(levelsFile())).maps;
  for (let count = 0; count < 70; count++) await server.openRoom({ map: id });
  await server.close();
  server = await startServer({ dataDir });
  expect(await (await get(`maps/${id}`)).text()).toMatch('name: Level 1');
  expect(server.registry.rooms.size).toBeGreaterThanOrEqual(70);
});
