// What passes between the main thread and a match's own. Each batch of orders is answered with one report.
import type { TouchControl } from '../../../shared/engine/mode/device.ts';
import type { InputPacket } from '../../../shared/engine/net/protocol.ts';
import type { Setup } from '../../../shared/engine/world/world.ts';
import type { Logger } from '../../store/errors.ts';
import type { Lease, RoomChange } from '../../store/rooms.ts';
import type { Controller } from '../controllers.ts';
import type { MatchTerms } from '../match.ts';
import type { MatchParticipant } from '../participants.ts';
import type { Ending } from '../result.ts';
import type { RosterEntry } from './roster.ts';

export interface StartOrder extends MatchTerms, Lease {
  readonly ticksPerSnapshot: number;
  readonly roster: readonly RosterEntry[];
}

/** Orders are carried out in turn, so a match does the same with them however late they reach it. */
export type ThreadOrder =
  | { readonly type: 'tick' | 'keyframes' | 'flush' | 'seats' }
  | { readonly type: 'roster'; readonly roster: readonly RosterEntry[] }
  | { readonly type: 'unlinkGuest'; readonly guest: string }
  | { readonly type: 'packet'; readonly member: number; readonly packet: InputPacket }
  | { readonly type: 'desync'; readonly member: number }
  | {
      readonly type: 'controller';
      readonly member: number;
      readonly held: Pick<Controller, 'device' | 'heardAtMs'>;
      readonly isPress: boolean;
    };

/** What the match would have done at once on the main thread. */
export type ThreadEffect =
  | { readonly type: 'send'; readonly viewer: number; readonly bytes: Uint8Array }
  | { readonly type: 'malformed'; readonly viewer: number; readonly cause: string }
  | { readonly type: 'write'; readonly change: RoomChange }
  | { readonly type: 'log'; readonly level: keyof Logger; readonly details: object; readonly message: string }
  | { readonly type: 'lawTime'; readonly law: string; readonly ms: number }
  | { readonly type: 'desync' | 'checkpointDue' | 'seated' }
  | { readonly type: 'end'; readonly ending: Ending };

export interface Standing {
  readonly participants: MatchParticipant[];
  /** By seat. */
  readonly scores: Record<number, number>;
}

export interface ThreadReport {
  readonly tick: number;
  /** The time that the thread took over the orders. */
  readonly busyMs: number;
  readonly effects: readonly ThreadEffect[];
  /** It is left out while it stays the same. */
  readonly standing?: Standing;
}

export interface StartReport extends ThreadReport {
  readonly clock: number;
  readonly setup: Setup;
  readonly recordingId: string;
  readonly controls: readonly TouchControl[];
}
