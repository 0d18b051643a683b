import type { JSX } from 'preact';
import { all, NOBODY, only, SEAT } from '../../../shared/engine/world/entities.ts';
import { seconds, TICKS_PER_SECOND } from '../../../shared/engine/world/units.ts';
import {
  BOARDS,
  isTogether,
  OVERTIME_TICKS,
  RESCUES,
  ROUND,
  RoundStage,
} from '../../../shared/modes/ricochet/state.ts';
import { BALL } from '../../../shared/physics/grid/ball.ts';
import { Banner, Chip, Clock, Emblem } from '../../render/hud.tsx';
import { seatIdentity } from '../../render/palette.ts';
import type { HudProps } from '../../render/view.ts';

const OVERTIME_BANNER_TICKS = seconds(2);

/** Says who would score if the ball reached a corner now. */
function BallOwner({ frame }: HudProps): JSX.Element {
  const { owner } = only(frame.world, BALL);
  const whose = owner === NOBODY ? 'Free' : owner === frame.seat ? 'Your' : 'Rival’s';
  return (
    <Chip>
      <Emblem of={seatIdentity(owner)} />
      <span style={{ minWidth: '4.7em' }}>
        {frame.seat === NOBODY && owner !== NOBODY ? 'Has the' : whose} ball
      </span>
    </Chip>
  );
}

function VersusClock({ frame: { confirmed, phase } }: HudProps): JSX.Element {
  const overtime = confirmed.tick - only(confirmed, ROUND).endsAt;
  if (overtime <= 0) return <Clock ticksLeft={-overtime} />;
  return (
    <>
      <Clock label="Overtime" ticksLeft={OVERTIME_TICKS - overtime} />
      {phase === 'play' && overtime < OVERTIME_BANNER_TICKS && (
        <Banner title="Overtime" detail="Take the lead to win" />
      )}
    </>
  );
}

function TogetherHud({ frame: { confirmed, phase } }: HudProps): JSX.Element {
  const { board, stage, stageSince, endsAt, rescues } = only(confirmed, ROUND);
  const ticksLeft = endsAt - (stage === RoundStage.Playing ? confirmed.tick : stageSince);
  return (
    <>
      <Chip label="Board">
        {board + 1}/{BOARDS.length}
      </Chip>
      <Clock ticksLeft={ticksLeft} />
      <Chip label="Rescues" isUrgent={rescues === 0}>
        {rescues}/{RESCUES}
      </Chip>
      <Chip label="Score">{all(confirmed, SEAT)[0]?.score ?? 0}</Chip>
      {phase === 'play' && stage === RoundStage.Cleared && (
        <Banner title="Board cleared!" detail={`${Math.floor(ticksLeft / TICKS_PER_SECOND)} s to spare`} />
      )}
    </>
  );
}

export function Hud({ frame }: HudProps): JSX.Element {
  if (isTogether(frame.confirmed)) return <TogetherHud frame={frame} />;
  return (
    <>
      <VersusClock frame={frame} />
      <BallOwner frame={frame} />
    </>
  );
}
