/** @module-tag slow */
import { expect, test } from 'vitest';
import { sendRequest } from '../../../shared/engine/net/session.ts';
import { Button } from '../../../shared/engine/world/input.ts';
import { scratchFolder, serveProcess } from '../../support/cli.ts';
import { levelsFile } from '../../support/levels.ts';
import { eventually, joinAt, openRoomAt } from '../../support/player.ts';

const ADMIN_TOKEN = 'the-admin-token-of-this-test';
const GUEST = 'the-secret-of-this-guest';
const WALK_RIGHT = () => ({ buttons: Button.Right, aimX: 0, aimY: 0 });

test("the log tells a server's story as JSON lines, with no secret, code, name or chat", async () => {
  const flags = ['--data-dir', scratchFolder(), '--admin-token', ADMIN_TOKEN, '--max-rooms', '1'];
  const { url, output, stop } = await serveProcess(flags);
  const { maps } = await (await fetch(`${url}api/maps`, { method: 'POST', body: levelsFile() })).json();
  const { code, hostToken } = await openRoomAt(url, { map: maps[0].id, bots: 0 });
  const session = joinAt(url, { code, hostToken, guest: GUEST, name: 'Philippa', nextInput: WALK_RIGHT });
  await eventually(() => session.room);
  sendRequest(session, { type: 'chat', text: 'Between ourselves' });
  sendRequest(session, { type: 'start' });
  const replay = await eventually(() => session.room.result?.replay);
  for (const path of [`api/rooms/${code}`, `api/replays/${replay}`, `api/rooms/${code}%`, `nothing/${code}`])
    await fetch(url + path, { headers: { 'x-guest': GUEST } });
  for (let again = 0; again < 3; again++) expect((await openRoomAt(url, {})).status).toBe(503);
  sendRequest(session, { type: 'chat', text: { token: session.token } });
  await eventually(() => session.goodbye);
  const credentials = btoa(`:${ADMIN_TOKEN}`);
  await fetch(`${url}admin`, {
    method: 'POST',
    headers: { authorization: `Basic ${credentials}` },
    body: new URLSearchParams({ action: 'remove', map: maps[0].id }),
  });
  await stop('SIGTERM');
  await eventually(() => output.stderr.includes('stopping'));

  const lines = output.stderr
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const { room } = lines.find(({ msg }) => msg === 'A room opened');
  const story = [
    { msg: 'The server has started', version: expect.any(String) },
    { msg: 'A room opened', mode: 'caves' },
    { msg: 'A match ended', room },
    { msg: 'A request was over a limit', level: 40, address: '127.0.0.1' },
    { msg: 'A client was dropped', reason: 'malformed' },
    { msg: 'A room closed', room },
    { msg: 'The admin acted', action: 'remove' },
    { msg: 'The server is stopping', signal: 'SIGTERM' },
  ];
  expect(lines).toEqual(expect.arrayContaining(story.map((line) => expect.objectContaining(line))));
  const secrets = [
    code,
    hostToken,
    session.token,
    replay,
    GUEST,
    ADMIN_TOKEN,
    credentials,
    'Philippa',
    'ourselves',
  ];
  expect(secrets.filter((secret) => (output.stderr + output.stdout).includes(secret))).toEqual([]);
});

test('a log that cannot be written does not end the server', async () => {
  const { url, child, stop } = await serveProcess();
  child.stderr.destroy();
  for (let room = 0; room < 3; room++) expect((await openRoomAt(url, {})).status).toBe(201);
  expect(await stop('SIGTERM')).toBe(0);
});
