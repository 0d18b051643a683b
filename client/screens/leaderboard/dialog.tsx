// One leaderboard, a page at a time, under the player's own standing on it.
import './leaderboard.css';
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import {
  type BoardEntry,
  LEADERBOARD_PAGE_SIZE,
  type Leaderboard,
  type OwnRun,
} from '../../../shared/engine/mode/leaderboard.ts';
import type { ModeInfo } from '../../../shared/engine/mode/mode.ts';
import { fetchBoard, fetchOwnRuns, isOnBoard, listRun, unlistRun } from '../../net/leaderboards.ts';
import { useAction } from '../../ui/action.ts';
import { Icon, TextButton, TextLink } from '../../ui/buttons.tsx';
import { Dialog, Failure } from '../../ui/layout.tsx';
import { ReportButton } from '../../ui/report.tsx';
import { ordinal } from '../../ui/result.tsx';
import { BeatMyTime, raceAddress } from './race.tsx';
import { boardLine, figureOf, LISTING_NOTE } from './words.ts';

export interface LeaderboardProps {
  readonly board: Leaderboard;
  readonly mapName: string;
  readonly mode: ModeInfo | undefined;
  /** Without it, racing an entry opens a new room. */
  onRace?(entry: BoardEntry): Promise<void>;
  onClose(): void;
}

function Entry({
  entry,
  isOwn,
  onRace,
}: {
  entry: BoardEntry;
  isOwn: boolean;
  onRace?(): void;
}): JSX.Element {
  const { id, rank, name, score, replay, seat } = entry;
  const race = { class: 'button small', label: 'Race', 'aria-label': `Race ${name}` };
  return (
    <li class={isOwn ? 'own' : undefined}>
      <span class="rank">{rank}</span>
      <div>
        <bdi>{name}</bdi>
        <strong>{figureOf(entry)}</strong>
      </div>
      {score === undefined &&
        (onRace ? (
          <TextButton {...race} onClick={onRace} />
        ) : (
          <TextLink {...race} href={raceAddress(entry)} />
        ))}
      <a
        class="button round"
        href={`#replay/${replay}?follow=${seat}`}
        target="_blank"
        rel="noopener"
        aria-label={`Watch ${name}`}
        title="Watch"
      >
        <Icon name="play" />
      </a>
      {isOwn ? <span class="round" /> : <ReportButton kind="entry" id={id} name={name} />}
    </li>
  );
}

const pageOf = ({ rank }: OwnRun): number => Math.ceil(rank / LEADERBOARD_PAGE_SIZE);

function Standing({ run, onToggle }: { run: OwnRun; onToggle(): void }): JSX.Element {
  return (
    <div class="standing">
      <p>
        Your <b>{figureOf(run)}</b> {run.listed ? 'is' : 'would be'} <b>{ordinal(run.rank)}</b>.
        {!run.listed && <small class="note">{LISTING_NOTE}</small>}
      </p>
      <TextButton class="small" label={run.listed ? 'Unlist me' : 'List me'} onClick={onToggle} />
      {run.score === undefined && <BeatMyTime run={run} />}
    </div>
  );
}

export function LeaderboardDialog({ board, mapName, mode, onRace, onClose }: LeaderboardProps): JSX.Element {
  const [shown, setShown] = useState<{ page: number; entries: BoardEntry[]; own: OwnRun[] }>();
  const { isBusy, error, run } = useAction();
  const { page = 1, entries, own = [] } = shown ?? {};
  async function load(wanted: number): Promise<void> {
    const [fetched, runs] = await Promise.all([fetchBoard(board, wanted), fetchOwnRuns(board.map)]);
    setShown({ page: wanted, entries: fetched, own: runs.filter((each) => isOnBoard(each, board)) });
  }
  const turnTo = (wanted: number): unknown => run(() => load(wanted));
  const toggle = (each: OwnRun): unknown =>
    run(() => (each.listed ? unlistRun : listRun)(each).then(() => load(pageOf(each))));
  useEffect(() => void turnTo(1), []);
  const ownEntry = own.find(({ listed }) => listed);
  const isFull = entries?.length === LEADERBOARD_PAGE_SIZE;
  return (
    <Dialog title={`Leaderboard: ${mapName}`} onClose={onClose}>
      <div class="leaderboard" aria-busy={isBusy}>
        <p class="note">{[mode?.title ?? board.mode, boardLine(board, mode)].filter(Boolean).join(' · ')}</p>
        {own.map((each) => (
          <Standing key={each.id} run={each} onToggle={() => toggle(each)} />
        ))}
        <Failure text={error} />
        {error && !shown && <TextButton label="Try again" onClick={() => turnTo(1)} />}
        {entries?.length === 0 && (
          <p>{page > 1 ? 'There are no more entries.' : 'Nobody is listed here yet.'}</p>
        )}
        <ol aria-label="Entries">
          {entries?.map((entry) => (
            <Entry
              key={entry.id}
              entry={entry}
              isOwn={entry.id === ownEntry?.id}
              onRace={onRace && (() => run(() => onRace(entry)))}
            />
          ))}
        </ol>
        {(page > 1 || isFull) && (
          <div class="actions">
            <TextButton label="Previous" disabled={page === 1} onClick={() => turnTo(page - 1)} />
            {ownEntry && <TextButton label="Find me" onClick={() => turnTo(pageOf(ownEntry))} />}
            <TextButton label="Next" disabled={!isFull} onClick={() => turnTo(page + 1)} />
          </div>
        )}
      </div>
    </Dialog>
  );
}
