import type { JSX } from 'preact';
import { teamOf } from '../../../shared/engine/mode/teams.ts';
import { all, type EntityOf } from '../../../shared/engine/world/entities.ts';
import { halfTime, TEAM, ticksLeft } from '../../../shared/modes/corners/state.ts';
import { SERVE_WAIT_TICKS } from '../../../shared/modes/corners/tuning.ts';
import type { Frame } from '../../render/frame.ts';
import { Banner, Chip, Emblem, MatchClock, SpriteIcon } from '../../render/hud.tsx';
import { teamIdentity } from '../../render/palette.ts';
import { FALLING_SPRITES } from '../../render/physics/falling.ts';
import type { HudProps } from '../../render/view.ts';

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

function isHalfTime({ confirmed, phase }: Frame): boolean {
  const ticks = confirmed.tick - halfTime(confirmed);
  return phase === 'play' && ticks >= 0 && ticks < SERVE_WAIT_TICKS;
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
      {isHalfTime(frame) && <Banner title="Half-time" detail="Teams swap sides" />}
    </>
  );
}
