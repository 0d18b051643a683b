// The same people send a packet at the same moments, but always the same one.

import { createClientPool } from '../../../server/loadtest/client-pool.ts';
import {
  createInputScript,
  createInputSender,
  nextPacket,
  noteSnapshot,
} from '../../../server/loadtest/inputs.ts';
import { openLink } from '../../../server/loadtest/link.ts';
import { exposeToParent } from '../../../server/loadtest/subprocess.ts';
import { requireMode } from '../../../shared/engine/mode/mode.ts';
import { MODES } from '../../../shared/modes/index.ts';
import { TICKS_PER_SNAPSHOT } from './ticker.ts';
import { worldFor } from './world.ts';

const INPUT = Buffer.alloc(20);

let world;

function join(code, context) {
  const { workload, counters, random } = context;
  world ??= worldFor(workload, 1);
  let sender;
  let hasLeft = false;
  const wire = openLink(
    context,
    {
      open() {},
      message(bytes) {
        sender ??= createInputSender(
          createInputScript(random, requireMode(MODES, workload.mode), world),
          workload,
          0,
          0,
        );
        if (bytes.length === 1) wire.send(bytes);
        else noteSnapshot(sender, sender.seen + TICKS_PER_SNAPSHOT);
      },
      close() {
        if (!hasLeft) counters.disconnects++;
      },
    },
    code,
  );
  return {
    frame(nowMs) {
      if (sender && nextPacket(sender, nowMs)) wire.send(INPUT);
    },
    hasPlayed: () => sender !== undefined,
    leave() {
      hasLeft = true;
      wire.close();
    },
  };
}

exposeToParent(createClientPool({ openRoom: async (_workload, index) => `room${index}`, join }));
