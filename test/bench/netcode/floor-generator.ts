// Clients of the floor server. They send at the same moments as ours, but always the same packet.
import { createClientPool } from '../../../server/loadtest/client-pool.ts';
import { createInputSender } from '../../../server/loadtest/inputs.ts';
import { openLink } from '../../../server/loadtest/link.ts';
import { exposeToParent } from '../../../server/threads/child-process.ts';
import { MODES } from '../../../shared/modes/index.ts';
import { TICKS_PER_SNAPSHOT } from './ticker.ts';
import { worldFor } from './world.ts';

const INPUT = Buffer.alloc(20);

let world;

function join(code, context) {
  world ??= worldFor(context.workload, 1);
  let sender;
  let hasLeft = false;
  const events = {
    open() {},
    message(bytes) {
      sender ??= createInputSender(context, world, 0, 0);
      if (bytes.length === 1) transport.send(bytes);
      else sender.noteSnapshot(sender.seen + TICKS_PER_SNAPSHOT);
    },
    close() {
      if (!hasLeft) context.counters.disconnects++;
    },
  };
  const transport = openLink(context, events, '', code);
  return {
    frame(nowMs) {
      if (sender?.nextPacket(nowMs)) transport.send(INPUT);
      return sender !== undefined;
    },
    leave() {
      hasLeft = true;
      transport.close();
    },
  };
}

exposeToParent(createClientPool(MODES, { openRoom: async (_workload, index) => `room${index}`, join }));
