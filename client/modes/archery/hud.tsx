import type { JSX } from 'preact';
import { ZERO } from '../../../shared/engine/math/vec2.ts';
import { all, type EntityOf } from '../../../shared/engine/world/entities.ts';
import { TILE_METRES } from '../../../shared/engine/world/units.ts';
import { ticksLeft } from '../../../shared/modes/archery/scoring.ts';
import { TRIBE } from '../../../shared/modes/archery/state.ts';
import { windOf } from '../../../shared/modes/archery/wind.ts';
import { Chip, Emblem, MatchClock, Meter } from '../../render/hud.tsx';
import { teamIdentity } from '../../render/palette.ts';
import type { HudProps } from '../../render/view.ts';

function Standing({ tribe }: { tribe: EntityOf<typeof TRIBE> }): JSX.Element {
  const identity = teamIdentity(tribe.id);
  return (
    <Chip>
      <Emblem of={identity} />
      <span>{tribe.points}</span>
      <Meter fraction={tribe.points / tribe.goal} colour={identity.colour} label={`${identity.name} tribe`} />
      <small>{tribe.goal}</small>
    </Chip>
  );
}

export function Hud({ frame: { world, confirmed } }: HudProps): JSX.Element {
  const [sun, moon] = all(confirmed, TRIBE);
  const wind = windOf(world)(world.tick, ZERO).x * TILE_METRES;
  const speed = Math.abs(wind).toFixed(1);
  return (
    <>
      <Standing tribe={sun} />
      <MatchClock ticksLeft={ticksLeft(confirmed)}>Next point wins</MatchClock>
      <Standing tribe={moon} />
      {wind !== 0 && <Chip label="Wind">{wind < 0 ? `‹ ${speed}` : `${speed} ›`}</Chip>}
    </>
  );
}
