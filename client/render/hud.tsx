// Components for a mode's HUD. A mode that needs more imports a stylesheet of its own.
import { type ComponentChildren, createPortal, type JSX } from 'preact';
import { clamp } from '../../shared/engine/math/scalar.ts';
import { teamOf } from '../../shared/engine/mode/teams.ts';
import { TICKS_PER_SECOND } from '../../shared/engine/world/units.ts';
import { type Frame, isCalledYou, nameOf, screenPlayers } from './frame.ts';
import type { Identity } from './palette.ts';
import { type Sprite, spriteUrl } from './sprite.ts';

const URGENT_SECONDS = 10;

export function Emblem({ of }: { of: Identity }): JSX.Element {
  return (
    <svg class="emblem" viewBox="-11 -11 22 22" aria-hidden="true">
      <path d={of.emblem} fill={of.colour} />
    </svg>
  );
}

export function SpriteIcon(props: { sprite: Sprite; tint?: string; alt: string }): JSX.Element {
  return <img class="emblem" src={spriteUrl(props.sprite, props.tint)} alt={props.alt} />;
}

/** One fact, with a small caption before it. */
export function Chip(props: {
  label?: ComponentChildren;
  isUrgent?: boolean;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <div class={props.isUrgent ? 'chip urgent' : 'chip'}>
      {props.label && <small>{props.label}</small>}
      {props.children}
    </div>
  );
}

/** The caption of a team's chip: "You" for a lone player, or the names of several who share the screen. */
export function teamCaption(frame: Frame, team: number): ComponentChildren {
  const seats = screenPlayers(frame)
    .map(({ seat }) => seat)
    .filter((seat) => teamOf(frame.confirmed, seat) === team);
  if (seats.length === 0) return undefined;
  if (isCalledYou(frame, seats[0])) return 'You';
  return <span class="team-caption">{seats.map((seat) => nameOf(frame, seat)).join(', ')}</span>;
}

/** Counts down, and turns red near the end. */
export function Clock({ ticksLeft, label }: { ticksLeft: number; label?: string }): JSX.Element {
  const seconds = Math.max(0, Math.ceil(ticksLeft / TICKS_PER_SECOND));
  return (
    <Chip label={label} isUrgent={seconds <= URGENT_SECONDS}>
      <span class="clock" role="timer">
        {Math.floor(seconds / 60)}:{String(seconds % 60).padStart(2, '0')}
      </span>
    </Chip>
  );
}

/** A clock that gives way to its children once time is up and the match goes on to sudden death. */
export function MatchClock({ ticksLeft, children }: { ticksLeft: number; children: string }): JSX.Element {
  return ticksLeft < 0 ? <Chip isUrgent>{children}</Chip> : <Clock ticksLeft={ticksLeft} />;
}

/** A progress bar. `fraction` runs from 0 to 1. */
export function Meter(props: { fraction: number; colour: string; label: string }): JSX.Element {
  const percent = Math.round(clamp(props.fraction, 0, 1) * 100);
  return (
    <span class="meter" role="img" aria-label={`${props.label}: ${percent}%`}>
      <span style={{ width: `${percent}%`, background: props.colour }} />
    </span>
  );
}

/** Adds its children to the column of messages under the top bar, in which they cannot cover each other. */
export function OverPlay({ children }: { children: ComponentChildren }): JSX.Element | null {
  const column = document.querySelector('.messages');
  return column && createPortal(children, column);
}

/** Large words over the play, for as long as it is rendered. A screen reader speaks them. */
export function Banner({ title, detail }: { title: string; detail?: string }): JSX.Element {
  return (
    <OverPlay>
      <div class="banner" role="status" key={title}>
        <strong>{title}</strong>
        {detail && <span>{detail}</span>}
      </div>
    </OverPlay>
  );
}

/** Signal bars, of which only the first is lit. */
export function WeakLink(): JSX.Element {
  return (
    <svg class="weak-link" viewBox="0 0 11 10" role="img" aria-label="Slow connection">
      <path d="M0 6h3v4H0z" />
      <path d="M4 3h3v7H4zM8 0h3v10H8z" opacity="0.4" />
    </svg>
  );
}
