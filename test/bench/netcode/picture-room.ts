// One room of busy players on real sockets, and what they draw. It is bundled, and plays either build's client.
import { setTimeout as sleep } from 'node:timers/promises';
import { emptyCounters } from '../../../server/loadtest/counters.ts';
import { createInputScript } from '../../../server/loadtest/inputs.ts';
import { openLink } from '../../../server/loadtest/link.ts';
import { request } from '../../../server/loadtest/request.ts';
import { createRandom } from '../../../shared/engine/math/random.ts';
import { requireMode } from '../../../shared/engine/mode/mode.ts';
import { measurePicture, summarisePictureErrors } from '../../../shared/engine/net/replica/picture-error.ts';
import * as session from '../../../shared/engine/net/session.ts';
import { MODES } from '../../../shared/modes/index.ts';

export const SEATS = 8;
/** The others send the same inputs but predict nothing, so that this process keeps up with all its frames. */
const PREDICTING_PLAYERS = 2;
/** A screen is never quite in step with the ticks. One that was would keep a lucky or an unlucky phase all match. */
const FRAME_MS = 16.6;
const WARM_UP_MS = 3000;
/** An input may have waited a tick for its batch, so a packet with less to spare than this can hold a late one. */
const LEAST_MARGIN = 2;

export const TODAYS_CLIENT = { ...session, MODES, replicaOf: ({ replica }) => replica };

async function until(condition) {
  for (const deadlineMs = performance.now() + 60_000; !condition(); await sleep(20))
    if (performance.now() > deadlineMs) throw new Error('The match did not start.');
}

function join(client, context, hello, tally) {
  const { mode, random, counters } = context;
  const { rules } = client.MODES.find((each) => each.rules.name === mode.rules.name);
  const own = client.openSession({
    ...hello,
    name: 'Player',
    nowMs: () => performance.now(),
    rulesFor: () => (context.isReplica ? rules : undefined),
    connect: (events, address) => openLink(context, events, address),
  });
  const drawnTicks = new Map();
  let nextInput;
  let lastHeard;
  function frame() {
    if (own.replica) nextInput ??= createInputScript(random, mode, own.replica.prediction.world);
    if (nextInput) client.setInput(own, nextInput());
    client.pollSession(own);
    if (!tally.isMeasuring) return;
    const replica = client.replicaOf(own);
    measurePicture(counters.pictureErrors, drawnTicks, replica);
    const { heard, margin } = replica.reader.acks.find(({ id }) => id === replica.own[0].seat);
    if (heard !== lastHeard) tally.margins.push(margin);
    lastHeard = heard;
  }
  return { own, frame, dueMs: performance.now() + Math.random() * FRAME_MS };
}

export async function playRoom(client, url, { mode, people, latencyMs, jitterMs = 0, stallMs = 0 }, seconds) {
  // Asking for no bots would get the options that suit a lone player, who has no rivals.
  const room = { mode, seed: 1, bots: SEATS - people || undefined };
  const { code, hostToken } = JSON.parse(await request(url, 'api/rooms', room));
  const counters = emptyCounters();
  const tally = { isMeasuring: false, margins: [] };
  const workload = { url, latencyMs, jitterMs, stallMs };
  const players = [...Array(people).keys()].map((index) => {
    const context = {
      workload,
      counters,
      mode: requireMode(MODES, mode),
      random: createRandom(index),
      isReplica: index < PREDICTING_PLAYERS,
    };
    return join(client, context, index === 0 ? { code, hostToken } : { code }, tally);
  });
  const frames = setInterval(() => {
    for (const player of players.filter(({ dueMs }) => dueMs <= performance.now())) {
      player.dueMs += Math.max(1, Math.ceil((performance.now() - player.dueMs) / FRAME_MS)) * FRAME_MS;
      player.frame();
    }
  }, 1);

  const [{ own: host }] = players;
  await until(() => host.room?.members.length === SEATS);
  client.sendRequest(host, { type: 'start' });
  await until(() => host.room.phase === 'play');
  await sleep(WARM_UP_MS);
  tally.isMeasuring = true;
  counters.bytesDown = 0;
  await sleep(seconds * 1000);
  clearInterval(frames);
  const figures = {
    errors: summarisePictureErrors(counters.pictureErrors),
    reports: tally.margins.length,
    lateReports: tally.margins.filter((margin) => margin < LEAST_MARGIN).length,
    kilobytesPerSecond: counters.bytesDown / people / seconds / 1000,
    desyncs: players.reduce((sum, { own }) => sum + own.totals.desyncs, 0),
  };
  client.sendRequest(host, { type: 'lobby' });
  for (const { own } of players) client.endSession(own);
  return figures;
}
