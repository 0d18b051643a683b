// The level list, and after a cleared level the button that goes on to the next.
import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { findChar } from '../../../shared/engine/maps/map.ts';
import type { Vec2 } from '../../../shared/engine/math/vec2.ts';
import type { LevelSetup } from '../../../shared/engine/mode/level.ts';
import { formatTime } from '../../../shared/engine/world/units.ts';
import { bestTime, isNewBest, unrecordedTime, useBestTimes } from '../../net/best-times.ts';
import { COLOURS } from '../../render/palette.ts';
import { HEART_COLOUR } from '../../render/physics/falling.ts';
import type { PanelProps } from '../../render/view.ts';
import { earlierTime, isCleared, type ListedLevel, levelsAround } from './progress.ts';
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

function LevelPicture({ rows }: { rows: readonly string[] }): JSX.Element {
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
  const levels = levelsAround(room.map.id, room.options.style);
  if (!levels) return news;
  const place = levels.findIndex(({ id }) => id === room.map.id);
  const next = frame ? levels[place + 1] : undefined;
  const play = (level: ListedLevel): void => {
    send({ type: 'configure', map: level.id });
    if (frame || room.options.style === 'campaign') send({ type: 'start' });
  };
  return (
    <section ref={root} class="cave-levels" aria-label="Levels">
      <header>
        <h3>{`${levels.filter(({ id }) => isCleared(id)).length} of ${levels.length} cleared`}</h3>
        {news}
        {next && isHost && (
          <button type="button" class="primary" onClick={() => play(next)}>
            Next: {next.name}
          </button>
        )}
      </header>
      <ol>
        {levels.map((level, index) => (
          <li key={level.id}>
            <button
              type="button"
              disabled={!isHost}
              title={level.author && `By ${level.author}`}
              aria-current={index === place}
              onClick={() => play(level)}
            >
              {level.rows && <LevelPicture rows={level.rows} />}
              <span>{/\d$/.test(level.name) ? level.name : `${index + 1}. ${level.name}`}</span>
              <Progress setup={{ mode: room.mode, map: level.id, options: room.options }} />
            </button>
          </li>
        ))}
      </ol>
    </section>
  );
}
