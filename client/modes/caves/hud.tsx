import type { JSX } from 'preact';
import { find, only } from '../../../shared/engine/world/entities.ts';
import { formatTime, TICKS_PER_SECOND } from '../../../shared/engine/world/units.ts';
import { defineScratch, type World } from '../../../shared/engine/world/world.ts';
import { LEVELS, type Level } from '../../../shared/modes/caves/levels.ts';
import { roundWinners, ticksLeft } from '../../../shared/modes/caves/scoring.ts';
import {
  type Cave,
  caveBoard,
  caveOf,
  HERO,
  HeroStatus,
  isShared,
  LEGEND,
  MATCH,
  playedTicks,
  styleOf,
  templateBoard,
} from '../../../shared/modes/caves/state.ts';
import { canUndo } from '../../../shared/modes/caves/undo.ts';
import { cellsWith } from '../../../shared/physics/grid/board.ts';
import { readRows, Tile } from '../../../shared/physics/grid/tiles.ts';
import { bestTime } from '../../net/best-times.ts';
import { type Frame, isCalledYou, nameOf, screenPlayers } from '../../render/frame.ts';
import { rivalOn } from '../../render/ghost.ts';
import { Banner, Chip, Clock, OverPlay, SpriteIcon } from '../../render/hud.tsx';
import type { HudProps } from '../../render/view.ts';
import { watchedHero } from './hero.ts';
import { SPRITES } from './sprites.ts';

const levelsByRound = defineScratch(() => new Map<number, Level | undefined>());

/** Finds the built-in level by its rows, since a round of a tour has no name of its own. */
export function levelOf(world: World): Level | undefined {
  const known = levelsByRound(world);
  const { round } = only(world, MATCH);
  if (!known.has(round)) {
    const template = readRows(world, LEGEND, templateBoard(world).area).join();
    const level = LEVELS.find(({ rows }) => rows.join() === template);
    known.set(round, level);
  }
  return known.get(round);
}

/** Why this attempt can no longer win, as far as counting shows. */
export function lossOf(world: World, cave: Cave): string | undefined {
  if (styleOf(world) === 'scramble' || cave.failedFrame > 0 || only(world, MATCH).endTick > 0)
    return undefined;
  const board = caveBoard(world, cave);
  if (cellsWith(board, Tile.Heart).length < cave.heartsLeft)
    return 'A heart was blown up, so the door cannot open.';
  return cellsWith(board, Tile.Door).length === 0 ? 'The door was blown up.' : undefined;
}

function RoundBanner({ frame }: HudProps): JSX.Element | null {
  const { world, confirmed } = frame;
  const { startTick, round } = only(world, MATCH);
  if (frame.phase !== 'play') return null;
  if (world.tick < startTick) {
    const title = String(Math.ceil((startTick - world.tick) / TICKS_PER_SECOND));
    return <Banner title={title} detail={levelOf(world)?.name ?? `Round ${round + 1}`} />;
  }
  if (styleOf(world) !== 'race' || only(confirmed, MATCH).endTick === 0) return null;
  const winners = roundWinners(confirmed)?.map(({ id }) => id) ?? [];
  const names = winners.map((seat) => (isCalledYou(frame, seat) ? 'You' : nameOf(frame, seat))).join(' and ');
  const verb = winners.length > 1 || winners[0] === frame.seat ? 'take' : 'takes';
  return <Banner title={names ? `${names} ${verb} the round` : 'Nobody takes the round'} />;
}

function noteOf({ world, seat }: Frame): string | undefined {
  const style = styleOf(world);
  const status = find(world, HERO, seat)?.status;
  if (style === 'scramble')
    return status === HeroStatus.Dead ? 'Ouch! You spilled some hearts. Back in a moment.' : undefined;
  if (style === 'together' && status === HeroStatus.Out && only(world, MATCH).endTick === 0)
    return 'You are out. Waiting for the others.';
  return levelOf(world)?.hint;
}

function Caption({ frame, cave }: HudProps & { cave: Cave }): JSX.Element | null {
  const { world } = frame;
  const loss = lossOf(world, cave);
  const note = loss
    ? `${loss} ${canUndo(world) ? 'Undo or restart.' : 'Restart to try again.'}`
    : noteOf(frame);
  const name = levelOf(world)?.name ?? frame.map.name;
  if (frame.phase === 'results') return null;
  return (
    <OverPlay>
      <p class={loss ? 'caption cave-caption lost' : 'caption cave-caption'} role="status">
        <strong>{name}</strong>
        {frame.map.author && <em>by {frame.map.author}</em>}
        {note && <span>{note}</span>}
      </p>
    </OverPlay>
  );
}

function HeartsLeft({ cave }: { cave: Cave }): JSX.Element {
  const isOpen = cave.heartsLeft <= 0;
  return (
    <Chip label={isOpen ? undefined : 'To find'}>
      <SpriteIcon sprite={isOpen ? SPRITES.doorway : SPRITES.heart} alt={isOpen ? '' : 'Hearts left'} />
      <span class="cave-hearts">{cave.heartsLeft || 'Open!'}</span>
    </Chip>
  );
}

export function PaneHud({ frame: { world, seat } }: HudProps): JSX.Element | null {
  const hero = find(world, HERO, seat);
  if (!hero) return null;
  const cave = caveOf(world, hero);
  if (hero.status === HeroStatus.Out) return <Chip>Out!</Chip>;
  return lossOf(world, cave) ? <Chip isUrgent>Blown up: restart</Chip> : <HeartsLeft cave={cave} />;
}

export function Hud({ frame }: HudProps): JSX.Element | null {
  const { world } = frame;
  const hero = watchedHero(frame);
  if (!hero) return null;
  const cave = caveOf(world, hero);
  const style = styleOf(world);
  const { round, rounds, paused, slow } = only(world, MATCH);
  const left = ticksLeft(world);
  // Each pane then tells of its own cave.
  const isSplit = screenPlayers(frame).length > 1 && !isShared(style);
  const rival = rivalOn(world.setup);
  const best = hero.id === frame.seat ? (rival?.ticks ?? bestTime(world.setup)) : undefined;
  return (
    <>
      {style !== 'scramble' && !isSplit && <HeartsLeft cave={cave} />}
      {rounds > 1 && <Chip label="Round">{`${round + 1} of ${rounds}`}</Chip>}
      {left === undefined ? (
        <Chip>
          <span class="clock">{(playedTicks(world, cave) / TICKS_PER_SECOND).toFixed(1)} s</span>
        </Chip>
      ) : (
        <Clock ticksLeft={left} />
      )}
      {best !== undefined && !paused && !slow && (
        <Chip label={rival ? 'To beat' : 'Best'}>{formatTime(best)}</Chip>
      )}
      {paused + slow > 0 && <Chip label={paused ? 'Paused' : 'Slow'} isUrgent>{`Frame ${cave.frame}`}</Chip>}
      <RoundBanner frame={frame} />
      {!isSplit && <Caption frame={frame} cave={cave} />}
    </>
  );
}
