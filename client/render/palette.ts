import type { Vec2 } from '../../shared/engine/math/vec2.ts';
import { find, SEAT } from '../../shared/engine/world/entities.ts';
import type { World } from '../../shared/engine/world/world.ts';
import type { Surface } from './viewport.ts';

/** A small warm palette on deep blue. The stylesheets get these as variables, such as --gold. */
export const COLOURS = {
  ink: '#12142e',
  night: '#1b2048',
  dusk: '#2b3168',
  twilight: '#4a4489',
  mauve: '#8a5b96',
  rose: '#d9788a',
  peach: '#f7b088',
  paper: '#fff3dc',
  gold: '#ffcb52',
  ember: '#f58238',
  berry: '#e5505f',
  moss: '#6fb070',
  pine: '#2f6b63',
  water: '#58b4dc',
  wood: '#cf8f55',
  bark: '#7d4b38',
  stone: '#8f93b8',
  shadow: 'rgba(10, 10, 32, 0.35)',
} as const;

export const FONT = 'Fredoka, ui-rounded, system-ui, sans-serif';

/** Seats and teams are told apart by colour, and also by an emblem for colour-blind players. */

export interface Identity {
  readonly colour: string;
  /** The emblem's name, which is also a team's. */
  readonly name: string;
  /** The emblem as SVG path data, from -10 to 10. */
  readonly emblem: string;
}

const identity = (colour: string, name: string, emblem: string): Identity => ({ colour, name, emblem });

const SEATS: readonly Identity[] = [
  identity('#ff6f61', 'Heart', 'M0 9C-15-1-7-13 0-5C7-13 15-1 0 9Z'),
  identity('#4fc8f0', 'Drop', 'M0-10C4-4 7-1 7 3A7 7 0 0 1-7 3C-7-1-4-4 0-10Z'),
  identity('#93dc5c', 'Pine', 'M0-10L6-2H3L9 6H2V10H-2V6H-9L-3-2H-6Z'),
  identity('#c792ff', 'Gem', 'M0-10L8 0L0 10L-8 0Z'),
  identity('#ffd84f', 'Star', 'M0-10L3-3.5L10-3L4.5 2L6 9L0 5.5L-6 9L-4.5 2L-10-3L-3-3.5Z'),
  identity('#ff94cf', 'Toadstool', 'M-10 1A10 10 0 0 1 10 1H3L4 9H-4L-3 1Z'),
  identity('#3fe0bd', 'Bolt', 'M3-10L-7 2H-1L-3 10L7-3H1Z'),
  identity('#ffa23e', 'Crown', 'M-8 7L-10-6L-4-1L0-9L4-1L10-6L8 7Z'),
  identity('#8c9dff', 'Ring', 'M0-9A9 9 0 1 1 0 9A9 9 0 1 1 0-9ZM0-4A4 4 0 1 0 0 4A4 4 0 1 0 0-4Z'),
  identity('#f1e9dc', 'Cross', 'M-3-9H3V-3H9V3H3V9H-3V3H-9V-3H-3Z'),
  identity('#c9cf4a', 'Leaf', 'M-8 8C-10-4-2-9 9-9C9 2 4 10-8 8Z'),
  identity('#e868e0', 'Bow', 'M-9-7L0-2L9-7V7L0 2L-9 7Z'),
  identity('#d2a07c', 'House', 'M0-10L10 0H7V8H-7V0H-10Z'),
  identity('#4fb883', 'Peak', 'M0-9L10 8H-10Z'),
  identity('#b5e3ff', 'Square', 'M-7-7H7V7H-7Z'),
  identity('#f2557f', 'Flag', 'M-7-9L9-3L-4 3V10H-7Z'),
];

const TEAMS: readonly Identity[] = [
  identity(
    '#ff8a4c',
    'Sun',
    'M0-10L2.5-6L7-7L6-2.5L10 0L6 2.5L7 7L2.5 6L0 10L-2.5 6L-7 7L-6 2.5L-10 0L-6-2.5L-7-7L-2.5-6Z',
  ),
  identity('#5cc8ff', 'Moon', 'M2-9A9 9 0 1 0 9 4A8 8 0 0 1 2-9Z'),
  SEATS[2],
  SEATS[3],
];

const NOBODYS = identity(COLOURS.paper, 'Nobody', 'M0-6A6 6 0 1 1 0 6A6 6 0 1 1 0-6Z');

export const seatIdentity = (seat: number): Identity => SEATS[seat] ?? NOBODYS;
/** Teams count from 1. */
export const teamIdentity = (team: number): Identity => TEAMS[team - 1] ?? NOBODYS;

/** The identity of the seat's team if it has one, and otherwise the seat's own. */
export function identityOf(world: World, seat: number): Identity {
  const team = find(world, SEAT, seat)?.team;
  return team ? teamIdentity(team) : seatIdentity(seat);
}

const paths = new Map<string, Path2D>();

export function drawEmblem(surface: Surface, owner: Identity, at: Vec2, size: number, fill: string): void {
  const { ctx } = surface;
  const { emblem } = owner;
  const path = paths.get(emblem) ?? new Path2D(emblem);
  paths.set(emblem, path);
  ctx.save();
  ctx.translate(at.x, at.y);
  ctx.rotate(surface.upright);
  ctx.scale(size / 20, size / 20);
  ctx.fillStyle = fill;
  ctx.fill(path);
  ctx.restore();
}
