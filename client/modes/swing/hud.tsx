import './style.css';
import type { JSX } from 'preact';
import { all, find } from '../../../shared/engine/world/entities.ts';
import { formatTime, seconds } from '../../../shared/engine/world/units.ts';
import type { World } from '../../../shared/engine/world/world.ts';
import { closingTick, standings } from '../../../shared/modes/swing/scoring.ts';
import { CHECKPOINT, hasFinished, RACER, raceTicks } from '../../../shared/modes/swing/state.ts';
import { bestTime } from '../../net/best-times.ts';
import { focusedSeats } from '../../render/frame.ts';
import { rivalOn } from '../../render/ghost.ts';
import { Banner, Chip, Clock } from '../../render/hud.tsx';
import type { HudProps } from '../../render/view.ts';

const WARNING_TICKS = seconds(15);
const BANNER_TICKS = seconds(3);

const ordinal = (place: number): string => `${place}${['st', 'nd', 'rd'][place - 1] ?? 'th'}`;

export function Hud({ frame }: HudProps): JSX.Element {
  const { world, confirmed, seat } = frame;
  const order = standings(confirmed);
  const own = find(confirmed, RACER, seat);
  // The clock of a split screen runs until the last of its players is home.
  const focused = order.filter(({ id }) => focusedSeats(frame).includes(id));
  const racer = focused.at(-1) ?? order[0];
  const isHome = racer && hasFinished(confirmed, racer);
  const place = ordinal(order.indexOf(racer) + 1);
  const rival = rivalOn(world.setup);
  const best = own && (rival?.ticks ?? bestTime(world.setup));
  const ticksLeft = closingTick(confirmed) - confirmed.tick;
  const isRacing = order.some((each) => !hasFinished(confirmed, each));
  if (!racer) return <Chip>Waiting for racers</Chip>;
  const time = formatTime(isHome ? raceTicks(confirmed, racer) : Math.max(0, world.tick - racer.startedAt));
  return (
    <>
      {own && order.length > 1 && <Chip>{place}</Chip>}
      <Chip>
        <span class="swing-time" role="timer">
          {time}
        </span>
      </Chip>
      {order.length === 1 && !isHome && <Chip label="Hoops">{formatScore(0, confirmed, racer.id)}</Chip>}
      {best && <Chip label={rival ? 'To beat' : 'Best'}>{formatTime(best)}</Chip>}
      {isRacing && frame.phase === 'play' && ticksLeft < WARNING_TICKS && (
        <Clock label="Closing" ticksLeft={ticksLeft} />
      )}
      {own && isHome && frame.phase === 'play' && confirmed.tick - own.passedAt < BANNER_TICKS && (
        <Banner title={order.length > 1 ? `${place} place` : 'Finished'} detail={time} />
      )}
    </>
  );
}

export function PaneHud({ frame: { confirmed, seat } }: HudProps): JSX.Element | null {
  const racer = find(confirmed, RACER, seat);
  if (!racer) return null;
  return (
    <>
      <Chip>{ordinal(standings(confirmed).indexOf(racer) + 1)}</Chip>
      <Chip label={hasFinished(confirmed, racer) ? 'Finished' : 'Hoops'}>
        {formatScore(0, confirmed, seat)}
      </Chip>
    </>
  );
}

/** A finisher's time, or how many checkpoints the others have passed. */
export function formatScore(score: number, world: World, seat: number): string {
  const racer = find(world, RACER, seat);
  if (!racer) return `${score} points`;
  if (hasFinished(world, racer)) return formatTime(raceTicks(world, racer));
  return `${racer.passed}/${all(world, CHECKPOINT).length - 1}`;
}
