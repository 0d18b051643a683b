// The level list, and after a cleared level the button that goes on to the next.
import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { findChar } from '../../../shared/engine/maps/map.ts';
import type { Vec2 } from '../../../shared/engine/math/vec2.ts';
import type { LevelSetup } from '../../../shared/engine/mode/level.ts';
import { formatTime } from '../../../shared/engine/world/units.ts';
import { CAMPAIGN, type Level, levelId } from '../../../shared/modes/caves/levels.ts';
import { bestTime, isNewBest, unrecordedTime, useBestTimes } from '../../net/best-times.ts';
import { COLOURS } from '../../render/palette.ts';
import { HEART_COLOUR } from '../../render/physics/falling.ts';
import type { PanelProps } from '../../render/view.ts';
import { earlierTime, isCleared, LEVEL_LISTS } from './progress.ts';
import { GRASS, HOLLOW } from './sprites.ts';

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

function Progress({ setup }: { setup: LevelSetup }): JSX.Element | null {
  const best = bestTime(setup);
  const earlier = unrecordedTime(setup, earlierTime(setup.map));
  if (best === undefined && !isCleared(setup.map)) return null;
  return (
    <>
      <small>✓ {best === undefined ? 'Cleared' : formatTime(best)}</small>
      {earlier !== undefined && <small>Earlier: {formatTime(earlier)}</small>}
    </>
  );
}

export function Panel({ room, frame, isHost, send }: PanelProps): JSX.Element | null {
  useBestTimes();
  const news = frame && isNewBest(frame.match) ? <strong>A new best time!</strong> : null;
  const root = useRef<HTMLElement>(null);
  useEffect(() => {
    // The list opens at the current level.
    const current = root.current?.querySelector<HTMLElement>('[aria-current="true"]');
    current?.closest('ol')?.scrollTo(0, current.offsetTop - current.offsetHeight / 2);
  }, [room.map.id]);
  const levels = LEVEL_LISTS[room.options.style];
  if (!levels) return news;
  const place = levels.findIndex((level) => levelId(level) === room.map.id);
  // An uploaded file has a list of its own.
  if (place < 0) return news;
  const next = frame ? levels[place + 1] : undefined;
  const play = (level: Level): void => {
    send({ type: 'configure', map: levelId(level) });
    if (frame || levels === CAMPAIGN) send({ type: 'start' });
  };
  return (
    <section ref={root} class="cave-levels" aria-label="Levels">
      <header>
        <h3>{`${levels.map(levelId).filter(isCleared).length} of ${levels.length} cleared`}</h3>
        {news}
        {next && isHost && (
          <button type="button" class="primary" onClick={() => play(next)}>
            Next: {next.name}
          </button>
        )}
      </header>
      <ol>
        {levels.map((level, index) => (
          <li key={levelId(level)}>
            <button
              type="button"
              disabled={!isHost}
              aria-current={index === place}
              onClick={() => play(level)}
            >
              <LevelPicture {...level} />
              <span>{`${index + 1}. ${level.name}`}</span>
              <Progress setup={{ mode: room.mode, map: levelId(level), options: room.options }} />
            </button>
          </li>
        ))}
      </ol>
    </section>
  );
}
