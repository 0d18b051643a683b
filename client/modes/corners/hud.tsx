import type { JSX } from 'preact';
import { teamOf } from '../../../shared/engine/mode/teams.ts';
import { all, type EntityOf, find } from '../../../shared/engine/world/entities.ts';
import { halfTime, KnockoutCause, PLAYER, TEAM, ticksLeft } from '../../../shared/modes/corners/state.ts';
import { SERVE_WAIT_TICKS } from '../../../shared/modes/corners/tuning.ts';
import { Banner, Chip, Emblem, MatchClock, SpriteIcon } from '../../render/hud.tsx';
import { teamIdentity } from '../../render/palette.ts';
import { FALLING_SPRITES } from '../../render/physics/falling.ts';
import type { HudProps } from '../../render/view.ts';
import { hasLostHeart } from './hearts.ts';

export const CAUSES: Readonly<Record<number, string>> = {
  [KnockoutCause.Rock]: 'Flattened by a rock',
  [KnockoutCause.Blast]: 'Blown up',
  [KnockoutCause.FireArrow]: 'Hit by a fire arrow',
  [KnockoutCause.Crushed]: 'Buried',
};

function Standing({ team, isOwn }: { team: EntityOf<typeof TEAM>; isOwn: boolean }): JSX.Element {
  const identity = teamIdentity(team.id);
  return (
    <Chip label={isOwn ? 'You' : undefined}>
      <Emblem of={identity} />
      <span style={{ color: identity.colour }}>{team.hearts}</span>
      <SpriteIcon sprite={FALLING_SPRITES.heart} alt={`hearts for ${identity.name}`} />
    </Chip>
  );
}

function StatusBanner({ frame }: HudProps): JSX.Element | null {
  const { confirmed, seat, phase } = frame;
  const player = find(confirmed, PLAYER, seat);
  const sinceHalfTime = confirmed.tick - halfTime(confirmed);
  if (phase !== 'play') return null;
  if (sinceHalfTime >= 0 && sinceHalfTime < SERVE_WAIT_TICKS)
    return <Banner title="Half-time" detail="Teams swap sides" />;
  if (!player || confirmed.tick >= player.backAt) return null;
  const detail = hasLostHeart(frame, seat) ? 'That costs a heart' : 'Back in a moment';
  return <Banner title={CAUSES[player.cause]} detail={detail} />;
}

export function Hud({ frame }: HudProps): JSX.Element {
  const { confirmed, seat } = frame;
  const [sun, moon] = all(confirmed, TEAM).map((team) => (
    <Standing key={team.id} team={team} isOwn={team.id === teamOf(confirmed, seat)} />
  ));
  return (
    <>
      {sun}
      <MatchClock ticksLeft={ticksLeft(confirmed)}>Next heart wins</MatchClock>
      {moon}
      <StatusBanner frame={frame} />
    </>
  );
}
