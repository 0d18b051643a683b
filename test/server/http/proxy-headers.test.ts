import { afterAll, beforeAll, expect, test } from 'vitest';
import { startServer } from '../../support/server.ts';

let server;
beforeAll(async () => {
  server = await startServer({ trustProxy: ['127.0.0.1', '10.0.0.0/8'] });
});
afterAll(() => server.close());

const openRoom = (headers) => server.app.inject({ method: 'POST', url: '/api/rooms', headers });

test.each([
  ['203.0.113.7:51234', '203.0.113.7'],
  ['[2001:db8::1]:51234', '2001:db8::/64'],
  ['[2001:db8::1]', '2001:db8::/64'],
  ['2001:db8::1:51234', '2001:db8::/64'],
  ['2001:db8:0:7::1', '2001:db8:0:7::/64'],
  ['[::ffff:203.0.113.7]:80', '203.0.113.7'],
  ['198.51.100.1:1, 203.0.113.7:2, 10.0.0.5:3', '203.0.113.7'],
])('X-Forwarded-For: %s counts as %s', async (hops, address) => {
  const { code } = (await openRoom({ 'x-forwarded-for': hops })).json();
  expect(server.registry.rooms.get(code).creatorAddress).toBe(address);
});

test.each([
  [{ host: 'example.org:443' }, 'https://example.org'],
  [{ host: 'Example.org:80' }, 'http://example.org'],
  [{ host: 'example.org:80', 'x-forwarded-proto': 'https' }, 'https://example.org'],
  [{ 'x-forwarded-host': '[2001:db8::443]:443' }, 'https://[2001:db8::443]'],
  [{ host: 'example.org:8443' }, 'http://example.org:8443'],
])('with %j, the page at %s may post, and its links lead there', async (headers, origin) => {
  const { code, url } = (await openRoom({ ...headers, origin })).json();
  expect(url).toBe(`${origin}/#${code}`);
});

test.each([
  ['example.org:443', 'https://example.org:8443'],
  ['example.org:8443', 'https://example.org'],
])('with the host %s, a page at %s is foreign', async (host, origin) => {
  expect((await openRoom({ host, origin })).statusCode).toBe(403);
});
