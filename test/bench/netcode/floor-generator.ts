// The same people send a packet at the same moments, but always the same one.

import { createCrowd } from '../../../server/loadtest/crowd.ts';
import { createHands, moveHands, noteSnapshot } from '../../../server/loadtest/hands.ts';
import { openLink } from '../../../server/loadtest/link.ts';
import { createPerson } from '../../../server/loadtest/person.ts';
import { offer } from '../../../server/loadtest/processes.ts';
import { MODES } from '../../../shared/modes/index.ts';
import { requireMode } from '../../../shared/modes/mode.ts';
import { TICKS_PER_SNAPSHOT } from './ticker.ts';
import { worldFor } from './world.ts';

const INPUT = Buffer.alloc(20);

let world;

function join(code, role) {
  const { workload, tally, random } = role;
  world ??= worldFor(workload, 1);
  let hands;
  let hasLeft = false;
  const wire = openLink(
    role,
    {
      open() {},
      message(bytes) {
        hands ??= createHands(createPerson(random, requireMode(MODES, workload.mode), world), workload, 0, 0);
        if (bytes.length === 1) wire.send(bytes);
        else noteSnapshot(hands, hands.seen + TICKS_PER_SNAPSHOT);
      },
      close() {
        if (!hasLeft) tally.disconnects++;
      },
    },
    code,
  );
  return {
    frame(nowMs) {
      if (hands && moveHands(hands, nowMs)) wire.send(INPUT);
    },
    hasPlayed: () => hands !== undefined,
    leave() {
      hasLeft = true;
      wire.close();
    },
  };
}

offer(createCrowd({ openRoom: async (_workload, index) => `room${index}`, join }));
