import type { JSX } from 'preact';
import { all, find, only } from '../../../shared/engine/world/entities.ts';
import { seconds, TICKS_PER_SECOND } from '../../../shared/engine/world/units.ts';
import type { World } from '../../../shared/engine/world/world.ts';
import {
  FIREFIGHTER,
  HOUSE,
  SEASON,
  Species,
  standingHouses,
  Threat,
  VILLAGE,
} from '../../../shared/modes/wildfire/state.ts';
import { SHIFT_TICKS, type WindState, windForecast } from '../../../shared/modes/wildfire/wind.ts';
import { Banner, Chip, Clock, SpriteIcon } from '../../render/hud.tsx';
import { COLOURS } from '../../render/palette.ts';
import type { HudProps } from '../../render/view.ts';
import { villageName } from './objects.ts';
import { COTTAGE, CREATURES, PINE } from './sprites.ts';

const OPENING_TICKS = seconds(3.5);
const BEARINGS = ['east', 'south-east', 'south', 'south-west', 'west', 'north-west', 'north', 'north-east'];
const FORCES = ['breeze', 'wind', 'gale'];

/** The arrow points where the wind blows to, with a chevron for each step of force. */
function WindArrow({ wind, colour }: { wind: WindState; colour: string }): JSX.Element {
  const { angle, strength } = wind;
  const force = strength < 0.55 ? 0 : strength < 0.75 ? 1 : 2;
  const bearing = BEARINGS[Math.round(angle / (Math.PI / 4)) & 7];
  const label = `${FORCES[force]} toward the ${bearing}`;
  const chevrons = Array.from({ length: force + 1 }, (_, i) => `M${3.5 - 4.5 * i}-5l5 5l-5 5`).join('');
  return (
    <svg class="emblem" viewBox="-11 -11 22 22" role="img" aria-label={label}>
      <path
        d={`M-9 0H8${chevrons}`}
        transform={`rotate(${(angle * 180) / Math.PI})`}
        fill="none"
        stroke={colour}
        stroke-width="2.2"
        stroke-linecap="round"
        stroke-linejoin="round"
      />
    </svg>
  );
}

function Forecast({ world }: { world: World }): JSX.Element {
  const { now, next, ticksLeft } = windForecast(world.setup.seed, world.tick);
  return (
    <Chip label="Wind" isUrgent={ticksLeft < SHIFT_TICKS}>
      <WindArrow wind={now} colour={COLOURS.paper} />
      <small>in {Math.ceil(ticksLeft / TICKS_PER_SECOND)} s</small>
      <WindArrow wind={next} colour={COLOURS.gold} />
    </Chip>
  );
}

function StatusBanner({ frame: { confirmed, seat, phase } }: HudProps): JSX.Element | null {
  if (phase !== 'play') return null;
  if (find(confirmed, FIREFIGHTER, seat)?.wakesAt)
    return <Banner title="You fainted" detail="You will come round in the village" />;
  if (confirmed.tick > OPENING_TICKS) return null;
  if (only(confirmed, SEASON).endsAt === 0) return <Banner title="Sandbox" detail="Set anything alight" />;
  return <Banner title="A dry storm is coming" detail="Keep the houses standing until it rains" />;
}

export function Hud({ frame }: HudProps): JSX.Element {
  const { confirmed } = frame;
  const { endsAt, creatures, greenPercent } = only(confirmed, SEASON);
  const burning = all(confirmed, VILLAGE).find(({ threat }) => threat === Threat.Alight);
  return (
    <>
      {endsAt > 0 && <Clock label="Rain in" ticksLeft={endsAt - confirmed.tick} />}
      <Forecast world={confirmed} />
      <Chip isUrgent={burning !== undefined}>
        <SpriteIcon sprite={COTTAGE} tint={COLOURS.berry} alt="Houses" />
        {standingHouses(confirmed).length}/{all(confirmed, HOUSE).length}
        {burning && <small>{villageName(confirmed, burning.id)}!</small>}
      </Chip>
      <Chip>
        <SpriteIcon sprite={CREATURES[Species.Sheep]} alt="Creatures" />
        {creatures}
        <SpriteIcon sprite={PINE} tint={COLOURS.moss} alt="Land" />
        {greenPercent}%
      </Chip>
      <StatusBanner frame={frame} />
    </>
  );
}
