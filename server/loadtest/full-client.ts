// All that a browser runs except the drawing: it predicts, rolls back and checks the server's hashes.
import { findMode, type Mode, requireMode } from '../../shared/modes/mode.ts';
import { takeChangedCells } from '../../shared/net/replica/prediction.ts';
import { type Replica, takeEvents } from '../../shared/net/replica/replica.ts';
import { endSession, openSession, pollSession, sendRequest, setInput } from '../../shared/net/session.ts';
import { openLink } from './link.ts';
import { createLobbyScript, PLAYER_NAME } from './manners.ts';
import { createInputScript, type InputScript } from './person.ts';
import { addCorrections, type ClientContext, type ClientCounters, type LoadClient } from './workload.ts';

/** A replica's time in one match. */
interface MatchState {
  readonly replica: Replica;
  readonly inputScript: InputScript;
  /** Inputs that the server has not yet acknowledged, oldest first. */
  readonly pending: { stamp: number; madeAtMs: number }[];
}

function recordAcks({ replica, pending }: MatchState, counters: ClientCounters): void {
  const oldest = replica.outbox.unapplied[0]?.stamp ?? Infinity;
  for (; pending[0]?.stamp < oldest; pending.shift())
    counters.ackMs.push(performance.now() - pending[0].madeAtMs);
}

/** Takes from the replica what a page would draw and play, since it would pile up otherwise. */
function drainReplica(replica: Replica, counters: ClientCounters): void {
  takeEvents(replica);
  takeChangedCells(replica.prediction);
  addCorrections(counters.corrections, replica.corrections);
  for (const kind in replica.corrections) delete replica.corrections[kind];
}

export function createReplicaClient(
  modes: readonly Mode[],
  code: string,
  context: ClientContext,
): LoadClient {
  const { workload, counters, random } = context;
  const counted = { desyncs: 0 };
  let play: MatchState | null = null;
  let hasPlayed = false;
  const lobby = createLobbyScript(context, (request) => sendRequest(session, request));
  const session = openSession({
    code,
    name: PLAYER_NAME,
    nowMs: () => performance.now(),
    rulesFor: (mode) => findMode(modes, mode)?.rules,
    onMessage(notice) {
      lobby.hear(notice);
      if (notice.type === 'bye') lobby.noteClosed();
    },
    // A goodbye changes the status before it is heard.
    onStatus: (status) => status === 'reconnecting' && queueMicrotask(lobby.noteClosed),
    connect: (events, address) =>
      openLink(
        context,
        {
          ...events,
          message(bytes) {
            events.message(bytes);
            if (play) recordAcks(play, counters);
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
        inputScript: createInputScript(random, requireMode(modes, workload.mode), replica.reader.world),
        pending: [],
      };
    const before = replica.outbox.stamped;
    setInput(session, play.inputScript());
    pollSession(session);
    const { stamped } = replica.outbox;
    const isUnderWay = session.room?.phase === 'play';
    if (isUnderWay && stamped !== before) play.pending.push({ stamp: stamped.stamp, madeAtMs: nowMs });
    if (isUnderWay) counters.replicaFrames++;
    hasPlayed ||= isUnderWay;
    drainReplica(replica, counters);
  }

  return {
    frame(nowMs) {
      if (session.replica) playFrame(session.replica, nowMs);
      else pollSession(session);
      if (session.isOutdated)
        counters.refusal ??= 'The server runs other rules. Test it with its own version.';
      const { desyncs } = session.totals;
      counters.desyncs += desyncs - counted.desyncs;
      counted.desyncs = desyncs;
    },
    hasPlayed: () => hasPlayed,
    leave(closesRoom) {
      lobby.leave(closesRoom);
      endSession(session);
    },
  };
}
