// The session of release 0.1.0, from its own source, plays on today's server.

import { join } from 'node:path';
import { expect } from 'vitest';
import { findMode } from '../../shared/engine/mode/mode.ts';
import { setInput } from '../../shared/engine/net/session.ts';
import { MODES } from '../../shared/modes/index.ts';
import { scratchFolder } from '../support/cli.ts';
import { createMasher } from '../support/mash.ts';
import { testWith } from '../support/needs.ts';
import { checkOutRelease, RELEASE } from '../support/release.ts';
import { createSimulatedServer, FAR } from '../support/simulated-server.ts';

testWith(RELEASE)(
  'a released client plays every mode beside a bot and a person, with no desync',
  { tags: 'slow' },
  async () => {
    const folder = checkOutRelease(scratchFolder());
    const released = await import(join(folder, 'shared/net/session.ts'));
    for (const { rules } of (await import(join(folder, 'shared/modes/index.ts'))).MODES) {
      const server = createSimulatedServer({ link: FAR });
      const room = await server.open({
        mode: rules.name,
        bots: 1,
        ...(rules.name === 'caves' && { options: { style: 'race' } }),
      });
      const session = released.openSession({
        code: room.code,
        name: 'Old',
        nowMs: server.clock.nowMs,
        rulesFor: () => rules,
        connect: (events) => server.dial(events),
      });
      const rival = server.join(room, { rulesFor() {} });
      const rivalMash = createMasher(2);
      rival.beforeFrame = () => setInput(rival.session, rivalMash());
      await server.until(() => session.room?.members.length === 3);
      if (room.host.id === session.member) released.sendRequest(session, { type: 'start' });
      else rival.ask({ type: 'start' });
      const mash = createMasher(1);
      const held = new Set();
      await server.until(() => {
        released.setInput(session, mash());
        released.pollSession(session);
        held.add(room.state.match?.world.tables.seat[released.seatOf(session)].buttons);
        return session.replica?.mirror.world.tick > 300;
      });
      const predicts = findMode(MODES, rules.name).rules.clientVersion === rules.version;
      expect({ ...session.totals, predicts: !!session.replica.rules }, rules.name).toMatchObject({
        desyncs: 0,
        keyframes: 1,
        drops: 0,
        predicts,
      });
      expect(held.size, rules.name).toBeGreaterThan(5);
      server.stop();
    }
  },
);
