import type { JSX } from 'preact';
import { find, only } from '../../../shared/engine/world/entities.ts';
import { seconds, TICKS_PER_SECOND } from '../../../shared/engine/world/units.ts';
import type { World } from '../../../shared/engine/world/world.ts';
import {
  FIREFIGHTER,
  isSandbox,
  SEASON,
  Species,
  Threat,
  type Village,
} from '../../../shared/modes/wildfire/state.ts';
import {
  countHouses,
  decidingHouses,
  guardsOf,
  homeOf,
  starsFor,
  stormVillages,
  villageName,
} from '../../../shared/modes/wildfire/villages.ts';
import { SHIFT_TICKS, type WindState, windForecast } from '../../../shared/modes/wildfire/wind.ts';
import { Banner, Chip, Clock, SpriteIcon } from '../../render/hud.tsx';
import { COLOURS, seatIdentity } from '../../render/palette.ts';
import type { HudProps } from '../../render/view.ts';
import { COTTAGE, CREATURES, PINE } from './sprites.ts';
import { Stars } from './stars.tsx';
import { HeldBrush, Toolbar } from './toolbar.tsx';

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
      <span class="wildfire-wind">
        <WindArrow wind={now} colour={COLOURS.paper} />
        <small>turns</small>
        <WindArrow wind={next} colour={COLOURS.gold} />
        <small>in {Math.ceil(ticksLeft / TICKS_PER_SECOND)} s</small>
      </span>
    </Chip>
  );
}

function StatusBanner({ frame: { confirmed, seat, phase } }: HudProps): JSX.Element | null {
  if (phase !== 'play') return null;
  if (find(confirmed, FIREFIGHTER, seat)?.wakesAt)
    return <Banner title="You fainted" detail="You will come round in the village" />;
  const opensSandbox = isSandbox(confirmed) && confirmed.tick <= OPENING_TICKS;
  return opensSandbox ? <Banner title="Sandbox" detail="Take a brush, and paint on the land" /> : null;
}

/** A village's standing houses, beside a cottage in the colour of its first guard. */
function VillageCount({ world, village }: { world: World; village: Village }): JSX.Element {
  const [guard] = guardsOf(world, village);
  const tint = guard === undefined ? COLOURS.paper : seatIdentity(guard).colour;
  return (
    <span class={village.threat === Threat.Alight ? 'alight' : ''}>
      <SpriteIcon sprite={COTTAGE} tint={tint} alt={`Houses in ${villageName(world, village.id)}`} />
      {countHouses(world, village).standing}
    </span>
  );
}

/** The player's own village and the stars that the crew still holds, and then the other villages. */
function StormChips({ world, seat }: { world: World; seat: number }): JSX.Element {
  const villages = stormVillages(world, Math.max(0, seat));
  const home = seat >= 0 ? villages[0] : undefined;
  const others = villages.filter((village) => village !== home);
  const { standing, built } = countHouses(world, home);
  return (
    <>
      <Chip label={home && 'Yours'} isUrgent={home?.threat === Threat.Alight}>
        <SpriteIcon sprite={COTTAGE} tint={home ? seatIdentity(seat).colour : COLOURS.berry} alt="Houses" />
        {standing}/{built}
        <Stars count={starsFor(decidingHouses(world))} />
      </Chip>
      {others.length > 0 && (
        <div class="chip wildfire-villages">
          <small>{home ? 'Others' : 'Villages'}</small>
          {others.map((village) => (
            <VillageCount key={village.id} world={world} village={village} />
          ))}
        </div>
      )}
    </>
  );
}

function SandboxChip({ world }: { world: World }): JSX.Element {
  const { creatures, greenPercent } = only(world, SEASON);
  const { standing, built } = countHouses(world);
  return (
    <Chip>
      <SpriteIcon sprite={COTTAGE} tint={COLOURS.berry} alt="Houses" />
      {standing}/{built}
      <SpriteIcon sprite={CREATURES[Species.Sheep]} alt="Creatures" />
      {creatures}
      <SpriteIcon sprite={PINE} tint={COLOURS.moss} alt="Land" />
      {greenPercent}%
    </Chip>
  );
}

export function PaneHud({ frame }: HudProps): JSX.Element | null {
  const { confirmed, seat } = frame;
  if (find(confirmed, FIREFIGHTER, seat)?.wakesAt) return <Chip isUrgent>Fainted</Chip>;
  if (only(confirmed, SEASON).endsAt === 0) return <HeldBrush frame={frame} />;
  const home = homeOf(confirmed, seat);
  const { standing, built } = countHouses(confirmed, home);
  return (
    <Chip label={villageName(confirmed, home.id)} isUrgent={home.threat === Threat.Alight}>
      <SpriteIcon sprite={COTTAGE} tint={seatIdentity(seat).colour} alt="Houses" />
      {standing}/{built}
    </Chip>
  );
}

export function Hud({ frame }: HudProps): JSX.Element {
  const { confirmed, seat } = frame;
  const { endsAt } = only(confirmed, SEASON);
  return (
    <>
      {endsAt > 0 && <Clock label="Rain in" ticksLeft={endsAt - confirmed.tick} />}
      <Forecast world={confirmed} />
      {endsAt > 0 ? <StormChips world={confirmed} seat={seat} /> : <SandboxChip world={confirmed} />}
      <StatusBanner frame={frame} />
      {isSandbox(confirmed) && <Toolbar frame={frame} />}
    </>
  );
}
