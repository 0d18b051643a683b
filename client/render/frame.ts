import { memberOf } from '../../shared/engine/net/local-players.ts';
import type { MemberInfo, Phase } from '../../shared/engine/net/protocol.ts';
import { type DrawnPose, drawnPose, type Poses } from '../../shared/engine/net/replica/poses.ts';
import { type ChangedCells, takeChangedCells } from '../../shared/engine/net/replica/prediction.ts';
import { takeEvents } from '../../shared/engine/net/replica/replica.ts';
import type { Session } from '../../shared/engine/net/session.ts';
import { find, NOBODY, SEAT } from '../../shared/engine/world/entities.ts';
import { type Input, NO_INPUT } from '../../shared/engine/world/input.ts';
import type { GameEvent, World } from '../../shared/engine/world/world.ts';

/** Someone who has a seat and plays on this screen. */
export interface ScreenPlayer {
  readonly seat: number;
  /** What they hold right now, which the world has yet to see. */
  readonly input: Input;
  /** Their number among this page's own players. Someone on a controller has none. */
  readonly local?: number;
}

/** All that a view sees of a match, whether that runs on a server, in this page, or in a recording. */
export interface Frame {
  /** Only its identity counts. When it is another object than before, a new scene is created. */
  readonly match: object;
  /** The predicted world, which is the one to draw. */
  readonly world: World;
  /** The world of the server's last snapshot, for scores, knockouts and craters. */
  readonly confirmed: World;
  /** The moment to draw, from `world.tick - 1` to `world.tick`. */
  readonly tick: number;
  readonly poses: Poses;
  /** How far the poses are from their previous place to their current one. */
  readonly blend: number;
  /** What happened since the last frame. Each event comes once, whatever rollbacks there are. */
  readonly events: readonly GameEvent[];
  /** The cells changed since the last frame. When `world` is another object than before, everything has changed. */
  readonly changed: ChangedCells;
  /** The same for the confirmed world. It is absent where nothing is predicted. */
  readonly confirmedChanged?: ChangedCells;
  /**
   * The seat of the page's first seated player, or NOBODY for a spectator. In a frame that a view is given, it is the
   * seat that "you" means, which is NOBODY where several players share the picture.
   */
  readonly seat: number;
  /** Everyone who plays on this screen, where that can be several. Read it with `screenPlayers`. */
  readonly players?: readonly ScreenPlayer[];
  /** The seat that a spectator or a replay's viewer has chosen to follow. */
  readonly followed?: number;
  /** What the player holds right now, which the world has yet to see. */
  readonly input: Input;
  readonly map: { readonly name: string; readonly author: string };
  readonly members: readonly MemberInfo[];
  readonly phase: Phase;
  readonly countdownTicks: number;
}

export const screenPlayers = ({ players, seat, input }: Frame): readonly ScreenPlayer[] =>
  players ?? (seat === NOBODY ? [] : [{ seat, input, local: 0 }]);

/** Returns the player in a seat, if they play on this screen. */
export const screenPlayerAt = (frame: Frame, seat: number): ScreenPlayer | undefined =>
  screenPlayers(frame).find((player) => player.seat === seat);

export const isOnScreen = (frame: Frame, seat: number): boolean => !!screenPlayerAt(frame, seat);

/** Whether a seat is labelled "You". A whole group watches a big screen, so someone on a controller goes by name. */
export const isCalledYou = (frame: Frame, seat: number): boolean =>
  seat === frame.seat && screenPlayerAt(frame, seat)?.local !== undefined;

/** The frame as one player would see it, if they had the screen to themselves. */
export function playerFrame(frame: Frame, player: ScreenPlayer): Frame {
  return { ...frame, seat: player.seat, input: player.input, players: [player] };
}

/** The frame to give a view. A mode words things for several players as for a spectator, and so never says "you". */
export function viewFrame(frame: Frame): Frame {
  const { players = [] } = frame;
  if (players.length === 0) return frame;
  return players.length === 1 ? playerFrame(frame, players[0]) : { ...frame, seat: NOBODY, input: NO_INPUT };
}

/** Returns a function that gives each seat a state of its own, which is created when it is first asked for. */
export function perSeat<State>(create: () => State): (seat: number) => State {
  const states = new Map<number, State>();
  return (seat) => {
    const state = states.get(seat) ?? create();
    states.set(seat, state);
    return state;
  };
}

/** Where to draw an entity whose kind declares a pose: between ticks, with corrections faded. */
export function poseOf(frame: Frame, kind: { readonly name: string }, id: number): DrawnPose | undefined {
  return drawnPose(frame.poses, kind.name, id, frame.blend);
}

/** The seat that the camera follows, where the screen cannot hold the whole world. */
export const focusedSeat = ({ seat, followed }: Frame): number => followed ?? seat;

/** The seats that are drawn brightest and on top: the one that a spectator follows, or the screen's players. */
export const focusedSeats = (frame: Frame): number[] =>
  frame.followed === undefined ? screenPlayers(frame).map(({ seat }) => seat) : [frame.followed];

export function nameOf(frame: Frame, seat: number): string {
  return frame.members.find((member) => member.seat === seat)?.name ?? `Player ${seat + 1}`;
}

/** A member of a match that has no room, such as a replay or one that runs in this page. */
export function localMember({
  seat,
  name,
  outfit,
  bot,
}: Pick<MemberInfo, 'seat' | 'name' | 'outfit' | 'bot'>): MemberInfo {
  return { id: seat, seat, name, outfit, bot, away: false, team: 0, sitsOut: false };
}

/** A spectator's frame of a world that is not predicted. A caller overrides what it knows better. */
export function worldFrame(world: World, poses: Poses, map: Frame['map']): Frame {
  return {
    match: world,
    world,
    confirmed: world,
    tick: world.tick,
    poses,
    blend: 1,
    events: [],
    changed: Object.fromEntries(Object.entries(world.layers).map(([name, { journal }]) => [name, journal])),
    seat: NOBODY,
    input: NO_INPUT,
    map,
    members: [],
    phase: 'play',
    countdownTicks: 0,
  };
}

/** Takes the events and changed cells that the session has gathered. Returns null while there is no match. */
export function sessionFrame(session: Session): Frame | null {
  const { replica, room } = session;
  // A view may rely on its own rules' fields, so a world of other rules is not shown to it.
  if (!replica?.rules || !room) return null;
  const { world } = replica.prediction;
  // Seats change hands as soon as a match ends, so only its result still says who sat where.
  const rows = room.phase === 'results' ? room.result?.ranking : undefined;
  const seatOf = (member: MemberInfo | undefined): number =>
    (rows ? rows.find((row) => row.member === member?.id && !row.left) : member)?.seat ?? NOBODY;
  const players = session.locals.flatMap((player, local) => {
    const seat = seatOf(memberOf(session, local));
    return player && seat !== NOBODY ? { seat, input: player.input, local } : [];
  });
  const controllers = memberOf(session)?.bigScreen ? room.members.filter((each) => each.controller) : [];
  const remote = controllers.flatMap((member) => {
    const held = find(world, SEAT, seatOf(member));
    return held ? { seat: held.id, input: { buttons: held.buttons, aimX: held.aimX, aimY: held.aimY } } : [];
  });
  return {
    match: replica,
    world,
    confirmed: replica.reader.world,
    tick: world.tick - 1 + replica.blend,
    poses: replica.poses,
    blend: replica.blend,
    events: takeEvents(replica),
    ...takeChangedCells(replica.prediction),
    seat: players[0]?.seat ?? NOBODY,
    input: (players[0] ?? session.locals[0]).input,
    players: [...players, ...remote],
    map: room.map,
    members: rows?.map(localMember) ?? room.members,
    phase: room.phase,
    countdownTicks: Math.max(0, replica.reader.world.tick - replica.clock),
  };
}
