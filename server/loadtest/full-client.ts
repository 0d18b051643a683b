// All that a browser runs except the drawing: it predicts, rolls back and checks the server's hashes.
import { findMode, type Mode, requireMode } from '../../shared/modes/mode.ts';
import { takeChangedCells } from '../../shared/net/replica/prediction.ts';
import { type Replica, takeEvents } from '../../shared/net/replica/replica.ts';
import { endSession, openSession, pollSession, sendRequest, setInput } from '../../shared/net/session.ts';
import { openLink } from './link.ts';
import { createManners, PLAYER_NAME } from './manners.ts';
import { createPerson, type Person } from './person.ts';
import { addCorrections, type Client, type Role, type Tally } from './workload.ts';

/** A replica's time in one match. */
interface Play {
  readonly replica: Replica;
  readonly person: Person;
  /** Inputs that the server has not yet acknowledged, oldest first. */
  readonly pending: { stamp: number; madeAtMs: number }[];
}

function noteAcknowledged({ replica, pending }: Play, tally: Tally): void {
  const oldest = replica.outbox.unapplied[0]?.stamp ?? Infinity;
  for (; pending[0]?.stamp < oldest; pending.shift())
    tally.ackMs.push(performance.now() - pending[0].madeAtMs);
}

/** Takes from the replica what a page would draw and play, since it would pile up otherwise. */
function takePicture(replica: Replica, tally: Tally): void {
  takeEvents(replica);
  takeChangedCells(replica.prediction);
  addCorrections(tally.corrections, replica.corrections);
  for (const kind in replica.corrections) delete replica.corrections[kind];
}

export function joinFully(modes: readonly Mode[], code: string, role: Role): Client {
  const { workload, tally, random } = role;
  const counted = { desyncs: 0 };
  let play: Play | null = null;
  let hasPlayed = false;
  const manners = createManners(role, (request) => sendRequest(session, request));
  const session = openSession({
    code,
    name: PLAYER_NAME,
    nowMs: () => performance.now(),
    rulesFor: (mode) => findMode(modes, mode)?.rules,
    onNotice(notice) {
      manners.hear(notice);
      if (notice.type === 'bye') manners.noteClosed();
    },
    // A goodbye changes the status before it is heard.
    onStatus: (status) => status === 'reconnecting' && queueMicrotask(manners.noteClosed),
    connect: (events, address) =>
      openLink(
        role,
        {
          ...events,
          message(bytes) {
            events.message(bytes);
            if (play) noteAcknowledged(play, tally);
          },
        },
        'ws',
        address,
      ),
  });

  function playFrame(replica: Replica, nowMs: number): void {
    if (play?.replica !== replica)
      play = {
        replica,
        person: createPerson(random, requireMode(modes, workload.mode), replica.mirror.world),
        pending: [],
      };
    const before = replica.outbox.stamped;
    setInput(session, play.person());
    pollSession(session);
    const { stamped } = replica.outbox;
    const isUnderWay = session.room?.phase === 'play';
    if (isUnderWay && stamped !== before) play.pending.push({ stamp: stamped.stamp, madeAtMs: nowMs });
    if (isUnderWay) tally.replicaFrames++;
    hasPlayed ||= isUnderWay;
    takePicture(replica, tally);
  }

  return {
    frame(nowMs) {
      if (session.replica) playFrame(session.replica, nowMs);
      else pollSession(session);
      if (session.isOutdated) tally.refusal ??= 'The server runs other rules. Test it with its own version.';
      const { desyncs } = session.totals;
      tally.desyncs += desyncs - counted.desyncs;
      counted.desyncs = desyncs;
    },
    hasPlayed: () => hasPlayed,
    leave(closesRoom) {
      manners.leave(closesRoom);
      endSession(session);
    },
  };
}
