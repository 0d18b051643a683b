import type { JSX } from 'preact';
import { all, only, SEAT } from '../../../shared/engine/world/entities.ts';
import { seconds, TICKS_PER_SECOND } from '../../../shared/engine/world/units.ts';
import {
  BOARDS,
  isTogether,
  OVERTIME_TICKS,
  RESCUES,
  ROUND,
  RoundStage,
} from '../../../shared/modes/ricochet/state.ts';
import { Banner, Chip, Clock } from '../../render/hud.tsx';
import type { HudProps } from '../../render/view.ts';

const OVERTIME_BANNER_TICKS = seconds(2);

function VersusHud({ frame: { confirmed, phase } }: HudProps): JSX.Element {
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
  return isTogether(frame.confirmed) ? <TogetherHud frame={frame} /> : <VersusHud frame={frame} />;
}
