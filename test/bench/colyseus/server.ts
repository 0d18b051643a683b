// Colyseus hosting our simulation, with our handling of inputs. It records nothing and limits nothing.

import { Room, Server } from '@colyseus/core';
import { Encoder } from '@colyseus/schema';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { acceptPacket, ackOf, createInputBuffer, nextInput } from '../../../server/matches/inputs.ts';
import { exposeToParent } from '../../../server/threads/child-process.ts';
import { requireMode } from '../../../shared/engine/mode/mode.ts';
import { all, SEAT } from '../../../shared/engine/world/entities.ts';
import { step } from '../../../shared/engine/world/step.ts';
import { seconds, TICKS_PER_SECOND } from '../../../shared/engine/world/units.ts';
import { MODES } from '../../../shared/modes/index.ts';
import { startTicker, TICKS_PER_SNAPSHOT } from '../netcode/ticker.ts';
import { worldFor } from '../netcode/world.ts';
import { hashOf, Message } from './messages.ts';
import { createState, defineState } from './state.ts';

const COUNTDOWN_TICKS = seconds(3);
/** Patches are sent by hand. A rate of null would start a timer in every room, to tick its clock. */
const NEVER_MS = 2 ** 31 - 1;

// Room for a whole state, layers included.
Encoder.BUFFER_SIZE = 512 * 1024;

const ticker = startTicker();
const { meter } = ticker;

class Game extends Room {
  patchRate = NEVER_MS;
  epoch = 0;
  inputBuffers = [];
  events = [];
  readyCount = 0;

  onCreate({ workload, definition, seed }) {
    Object.assign(this, { workload, view: definition.view, mode: requireMode(MODES, workload.mode), seed });
    this.maxClients = workload.players;
    this.copy = createState(definition);
    this.state = this.copy.state;
    this.onMessage(Message.Input, (client, packet) => {
      if (packet[1] === this.epoch) acceptPacket(this.inputBuffers[client.userData], packet, this.tickClock);
    });
    this.onMessage(Message.Ready, (client) => {
      client.userData = this.readyCount++;
      if (this.readyCount < workload.players) return;
      this.beginMatch();
      this.stopTicking = ticker.addRoom({ tick: () => this.tick(), publish: () => this.publish() });
    });
  }

  onDispose() {
    this.stopTicking?.();
  }

  beginMatch() {
    this.world = worldFor(this.workload, this.seed + 1000 * this.epoch++);
    this.tickClock = -COUNTDOWN_TICKS;
    this.inputBuffers = all(this.world, SEAT).map(createInputBuffer);
    this.copy.loadLayers(this.world);
    this.broadcast(Message.Match, [this.epoch, this.tickClock, this.world.width, this.world.height]);
  }

  stepWorld() {
    const { world } = this;
    const commands = [];
    for (const seat of all(world, SEAT)) {
      const input = nextInput(this.inputBuffers[seat.id], world.tick + 1, seat);
      if (input) commands.push({ type: 'input', seat: seat.id, input });
    }
    meter.begin('simulation');
    step(this.mode.rules, world, commands);
    meter.begin('other');
    for (const event of world.events) this.events.push(event);
  }

  sendPatch() {
    const { world, state, tickClock } = this;
    meter.begin('encoding');
    this.copy.sync(
      world,
      this.inputBuffers.map((buffer, seat) => ackOf(buffer, seat, tickClock)),
      this.events,
    );
    this.events = [];
    state.clock = tickClock;
    if (tickClock % TICKS_PER_SECOND === 0) state.hash = hashOf(tickClock, world.tables, this.view.tables);
    // Colyseus encodes and sends in one call.
    meter.begin('sending');
    this.broadcastPatch();
    meter.begin('other');
  }

  tick() {
    if (++this.tickClock > 0) this.stepWorld();
  }

  publish() {
    if (this.tickClock % TICKS_PER_SNAPSHOT === 0) this.sendPatch();
    if (this.mode.outcome(this.world)) this.beginMatch();
  }
}

exposeToParent({
  async listen(workload) {
    const transport = new WebSocketTransport();
    const server = new Server({
      transport,
      greet: false,
      gracefullyShutdown: false,
      express: (app) =>
        app.get('/metrics', async (_request, response) => response.end(await ticker.metrics())),
    });
    const definition = defineState(workload);
    server.define(
      'game',
      class extends Game {
        onCreate({ seed }) {
          super.onCreate({ workload, definition, seed });
        }
      },
    );
    await server.listen(0, '127.0.0.1');
    return `http://127.0.0.1:${transport.server.address().port}/`;
  },
});
