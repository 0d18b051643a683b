// A room's members as a match on another thread knows them. A number stands for each connection.
import type { Viewer } from '../broadcast.ts';
import { createController } from '../controllers.ts';
import type { MatchPlayer } from '../match.ts';

/** An optional field must be named too, so that a new one cannot be left out unnoticed. */
type PlayerFields = { [Key in Exclude<keyof MatchPlayer, 'connection'>]: MatchPlayer[Key] };

export interface RosterEntry extends PlayerFields {
  readonly viewer: {
    readonly id: number;
    readonly isController: boolean;
    readonly roundTripMs: number;
  } | null;
}

/** Each side has its own connections, and both give them the same numbers. */
export interface Viewers {
  readonly ids: WeakMap<Viewer, number>;
  /** It has only those of the latest roster. */
  byId: Map<number, Viewer>;
  count: number;
}

export const createViewers = (): Viewers => ({ ids: new WeakMap(), byId: new Map(), count: 0 });

export function describeRoster(members: readonly MatchPlayer[], viewers: Viewers): RosterEntry[] {
  viewers.byId = new Map();
  function describe(connection: Viewer): RosterEntry['viewer'] {
    const id = viewers.ids.get(connection) ?? viewers.count++;
    viewers.ids.set(connection, id);
    viewers.byId.set(id, connection);
    return { id, isController: !!connection.controller, roundTripMs: connection.ping.roundTripMs };
  }
  return members.map((member) => ({
    id: member.id,
    name: member.name,
    outfit: member.outfit,
    seat: member.seat,
    team: member.team,
    followed: member.followed,
    bot: member.bot,
    guestHash: member.guestHash,
    role: member.role,
    local: member.local,
    awaySinceMs: member.awaySinceMs,
    viewer: member.connection && describe(member.connection),
  }));
}

/** Players and connections that were there `before` stay the same objects, since the match holds on to them. */
export function applyRoster(
  roster: readonly RosterEntry[],
  before: readonly MatchPlayer[],
  viewers: Viewers,
): MatchPlayer[] {
  const known = viewers.byId;
  viewers.byId = new Map();
  function connectionOf({ id, isController, roundTripMs }: NonNullable<RosterEntry['viewer']>): Viewer {
    const fresh = { stream: null, controller: isController ? createController() : null };
    const connection = Object.assign(viewers.byId.get(id) ?? known.get(id) ?? fresh, {
      ping: { roundTripMs },
    });
    viewers.ids.set(connection, id);
    viewers.byId.set(id, connection);
    return connection;
  }
  return roster.map(({ viewer, ...entry }) =>
    Object.assign(before.find(({ id }) => id === entry.id) ?? {}, entry, {
      connection: viewer && connectionOf(viewer),
    }),
  );
}
