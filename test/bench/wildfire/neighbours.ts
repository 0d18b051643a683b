// What a continent costs the other rooms of a real server.
import { setTimeout as delay } from 'node:timers/promises';
import WebSocket from 'ws';
import { percentile } from '../../../shared/engine/math/scalar.ts';
import { pack, unpack } from '../../../shared/engine/net/codec/msgpack.ts';
import { startServer } from '../../support/server.ts';

const OTHER_ROOMS = 8;
const ROUNDS = 3;
/** Each figure covers its event and the time around it, up to this long. */
const WINDOW_MS = 4000;

async function until(holds) {
  while (!(await holds())) await delay(20);
}

/** The client answers pings and no more, because it shares the server's thread. */
function joinRoom({ url }, code) {
  const socket = new WebSocket(`${url.replace('http', 'ws')}ws`);
  socket.on('open', () => socket.send(pack({ type: 'hello', protocol: 1, code })));
  return new Promise((resolve) => {
    socket.on('message', (bytes) => {
      const { type, id } = unpack(bytes);
      if (type === 'ping') socket.send(pack({ type: 'pong', id }));
      if (type === 'keyframe') resolve(socket);
    });
  });
}

export async function continentBesideOthers() {
  const server = await startServer();
  const { rooms, services } = server.registry;
  let samples = [];
  services.meter.lateness = (ms) => samples.push(ms);
  const seen = {};
  async function during(name, event) {
    samples = [];
    const [result] = await Promise.all([event(), delay(WINDOW_MS)]);
    seen[name] = [...(seen[name] ?? []), { p99: percentile(samples, 0.99), max: percentile(samples, 1) }];
    return result;
  }

  for (let seed = 0; seed < OTHER_ROOMS; seed++) {
    const { code } = await server.openRoom({
      mode: 'ricochet',
      seed,
      bots: 2,
      start: true,
      options: { seconds: '240' },
    });
    await joinRoom(server, code);
  }
  await delay(5000);
  for (let seed = 0; seed < ROUNDS; seed++) {
    await during('nothing', () => {});
    const { code } = await during('generated', () =>
      server.openRoom({ mode: 'wildfire', map: 'continent', seed, start: true }),
    );
    const { recording } = rooms.get(code).state.match;
    (await during('joined', () => joinRoom(server, code))).close();
    await delay(4000);
    await during('saved', () => until(() => !rooms.has(code) && !recording.isSaving));
    (await during('loaded', () => joinRoom(server, code))).close();
    await until(() => !rooms.has(code));
    await delay(3000);
  }
  await server.close();

  const median = (name, key) =>
    percentile(
      seen[name].map((figures) => figures[key]),
      0.5,
    );
  return Object.fromEntries(
    Object.keys(seen).map((name) => [
      name,
      {
        p99Ms: median(name, 'p99'),
        upByMs: median(name, 'p99') - median('nothing', 'p99'),
        maxMs: median(name, 'max'),
      },
    ]),
  );
}
