// The level list, and after a cleared level the button that goes on to the next.
import type { JSX } from 'preact';
import { useEffect, useMemo, useRef } from 'preact/hooks';
import { findChar } from '../../../shared/engine/maps/map.ts';
import type { Vec2 } from '../../../shared/engine/math/vec2.ts';
import { find } from '../../../shared/engine/world/entities.ts';
import { CAMPAIGN, type Level, levelId, TOGETHER } from '../../../shared/modes/caves/levels.ts';
import { caveOf, HERO, HeroStatus, playedTicks, styleOf } from '../../../shared/modes/caves/state.ts';
import type { Frame } from '../../render/frame.ts';
import { COLOURS } from '../../render/palette.ts';
import { HEART_COLOUR } from '../../render/physics/falling.ts';
import type { PanelProps } from '../../render/view.ts';
import { bestTicks, formatTicks, isCleared, recordClear } from './progress.ts';
import { GRASS, HOLLOW } from './sprites.ts';

const NEW_BEST = 'A new best time!';
const LISTS: Record<string, readonly Level[]> = { campaign: CAMPAIGN, together: TOGETHER };

const SWATCHES: Record<string, string> = {
  '.': GRASS.face,
  '%': '#394478',
  '#': '#9c4a3f',
  '=': '#9a6fe6',
  '@': '#a3a5c4',
  $: HEART_COLOUR,
  '&': COLOURS.ember,
  0: COLOURS.gold,
  '<': '#35aeb0',
  '>': '#35aeb0',
  '!': COLOURS.paper,
  '*': COLOURS.water,
};

function LevelPicture({ rows }: Level): JSX.Element {
  const square = ({ x, y }: Vec2): string => `M${x} ${y}h1v1h-1z`;
  return (
    <svg viewBox={`0 0 ${rows[0].length} ${rows.length}`} aria-hidden="true" shape-rendering="crispEdges">
      <rect width={rows[0].length} height={rows.length} fill={HOLLOW} />
      {Object.entries(SWATCHES).map(([char, colour]) => (
        <path key={char} fill={colour} d={findChar(rows, char).map(square).join('')} />
      ))}
    </svg>
  );
}

/** Returns whether the match set a new best. */
function recordMatch({ confirmed: world, seat }: Frame): boolean {
  const hero = find(world, HERO, seat);
  if (hero?.status !== HeroStatus.Out || !LISTS[styleOf(world)]) return false;
  const cave = caveOf(world, hero);
  return recordClear(world.setup.map, cave.aided ? null : playedTicks(world, cave));
}

export function Panel({ room, frame, isHost, send }: PanelProps): JSX.Element | null {
  const isNewBest = useMemo(
    () => frame !== null && recordMatch(frame),
    [frame?.match, frame?.confirmed.tick],
  );
  const root = useRef<HTMLElement>(null);
  useEffect(() => {
    // The list opens at the current level.
    const current = root.current?.querySelector<HTMLElement>('[aria-current="true"]');
    current?.closest('ol')?.scrollTo(0, current.offsetTop - current.offsetHeight / 2);
  }, [room.map.id]);
  const levels = LISTS[room.options.style];
  if (!levels) return null;
  const place = levels.findIndex((level) => levelId(level) === room.map.id);
  // An uploaded file has a list of its own.
  if (place < 0) return isNewBest ? <strong>{NEW_BEST}</strong> : null;
  const next = frame ? levels[place + 1] : undefined;
  const play = (level: Level): void => {
    send({ type: 'configure', map: levelId(level) });
    if (frame || levels === CAMPAIGN) send({ type: 'start' });
  };
  return (
    <section ref={root} class="cave-levels" aria-label="Levels">
      <header>
        <h3>{`${levels.map(levelId).filter(isCleared).length} of ${levels.length} cleared`}</h3>
        {isNewBest && <strong>{NEW_BEST}</strong>}
        {next && isHost && (
          <button type="button" class="primary" onClick={() => play(next)}>
            Next: {next.name}
          </button>
        )}
      </header>
      <ol>
        {levels.map((level, index) => {
          const id = levelId(level);
          const best = bestTicks(id);
          return (
            <li key={id}>
              <button
                type="button"
                disabled={!isHost}
                aria-current={index === place}
                onClick={() => play(level)}
              >
                <LevelPicture {...level} />
                <span>{`${index + 1}. ${level.name}`}</span>
                {isCleared(id) && <small>✓ {best === null ? 'Cleared' : formatTicks(best)}</small>}
              </button>
            </li>
          );
        })}
      </ol>
    </section>
  );
}
