import type { JSX } from 'preact';
import { all, type EntityOf } from '../../../shared/engine/world/entities.ts';
import { halfTime, TEAM, ticksLeft } from '../../../shared/modes/corners/state.ts';
import { SERVE_WAIT_TICKS } from '../../../shared/modes/corners/tuning.ts';
import type { Frame } from '../../render/frame.ts';
import { Banner, Chip, Emblem, MatchClock, SpriteIcon, teamCaption } from '../../render/hud.tsx';
import { teamIdentity } from '../../render/palette.ts';
import { FALLING_SPRITES } from '../../render/physics/falling.ts';
import type { HudProps } from '../../render/view.ts';

function Standing({ frame, team }: HudProps & { team: EntityOf<typeof TEAM> }): JSX.Element {
  const identity = teamIdentity(team.id);
  return (
    <Chip label={teamCaption(frame, team.id)}>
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
  const { confirmed } = frame;
  const [sun, moon] = all(confirmed, TEAM).map((team) => (
    <Standing key={team.id} frame={frame} team={team} />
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
