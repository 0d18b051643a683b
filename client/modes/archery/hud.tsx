import type { JSX } from 'preact';
import { ZERO } from '../../../shared/engine/math/vec2.ts';
import { teamOf } from '../../../shared/engine/mode/teams.ts';
import { all, type EntityOf, NOBODY } from '../../../shared/engine/world/entities.ts';
import { TICKS_PER_SECOND, TILE_METRES } from '../../../shared/engine/world/units.ts';
import { roundsOf, ticksLeft } from '../../../shared/modes/archery/scoring.ts';
import { TRIBE } from '../../../shared/modes/archery/state.ts';
import {
  aimingTicksLeft,
  hasShot,
  roundOf,
  type Turn,
  tribeOf,
  turnOf,
} from '../../../shared/modes/archery/turns.ts';
import { windOf } from '../../../shared/modes/archery/wind.ts';
import { screenPlayers } from '../../render/frame.ts';
import { Chip, Emblem, MatchClock, Meter, teamCaption } from '../../render/hud.tsx';
import { teamIdentity } from '../../render/palette.ts';
import type { HudProps } from '../../render/view.ts';

const URGENT_SECONDS = 5;

function Standing({ frame, tribe }: HudProps & { tribe: EntityOf<typeof TRIBE> }): JSX.Element {
  const identity = teamIdentity(tribe.id);
  return (
    <Chip label={teamCaption(frame, tribe.id)}>
      <Emblem of={identity} />
      <span>{tribe.points}</span>
      {!turnOf(frame.confirmed) && (
        <>
          <Meter
            fraction={tribe.points / tribe.goal}
            colour={identity.colour}
            label={`Team ${identity.name}`}
          />
          <small>{tribe.goal}</small>
        </>
      )}
    </Chip>
  );
}

function Round({ frame: { confirmed }, turn }: HudProps & { turn: Turn }): JSX.Element {
  const [round, rounds] = [roundOf(turn) + 1, roundsOf(confirmed)];
  return round > rounds ? (
    <Chip isUrgent>Tie-break</Chip>
  ) : (
    <Chip label="Round">{`${round} of ${rounds}`}</Chip>
  );
}

function TurnClock({ frame, turn }: HudProps & { turn: Turn }): JSX.Element {
  const { confirmed } = frame;
  const tribes = `${teamIdentity(tribeOf(turn)).name}’s turn`;
  const archers = screenPlayers(frame).filter(({ seat }) => teamOf(confirmed, seat) === tribeOf(turn));
  if (archers.length === 0) return <Chip>{tribes}</Chip>;
  const isAlone = frame.seat !== NOBODY;
  const left = Math.max(0, Math.ceil(aimingTicksLeft(confirmed, turn) / TICKS_PER_SECOND));
  if (archers.every(({ seat }) => hasShot(confirmed, turn, seat)))
    return <Chip>{isAlone ? 'Your team’s turn' : tribes}</Chip>;
  return <Chip isUrgent={left <= URGENT_SECONDS}>{`${isAlone ? 'Your turn' : tribes}: ${left}`}</Chip>;
}

export function Hud({ frame }: HudProps): JSX.Element {
  const { world, confirmed } = frame;
  const [sun, moon] = all(confirmed, TRIBE);
  const turn = turnOf(confirmed);
  const wind = windOf(world)(world.tick, ZERO).x * TILE_METRES;
  const speed = Math.abs(wind).toFixed(1);
  return (
    <>
      <Standing frame={frame} tribe={sun} />
      {turn ? (
        <Round frame={frame} turn={turn} />
      ) : (
        <MatchClock ticksLeft={ticksLeft(confirmed)}>Next point wins</MatchClock>
      )}
      <Standing frame={frame} tribe={moon} />
      {turn && <TurnClock frame={frame} turn={turn} />}
      {wind !== 0 && <Chip label="Wind">{wind < 0 ? `‹ ${speed}` : `${speed} ›`}</Chip>}
    </>
  );
}
