// What the results say of the player's run: its rank or why it has none, the race against a ghost, and the streak.
import './leaderboard.css';
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { OwnRun } from '../../../shared/engine/mode/leaderboard.ts';
import type { Result, ResultRow } from '../../../shared/engine/mode/result.ts';
import { TICKS_PER_SECOND } from '../../../shared/engine/world/units.ts';
import { consent, fetchDaily, fetchOwnRuns, isOnBoard, listRun } from '../../net/leaderboards.ts';
import { usePublicLists } from '../../net/public-lists.ts';
import { rejoinTokenFor, saveRejoinToken } from '../../net/tokens.ts';
import type { Rival } from '../../render/ghost.ts';
import { settings } from '../../storage/settings.ts';
import { useAction } from '../../ui/action.ts';
import { TextButton } from '../../ui/buttons.tsx';
import { NameField } from '../../ui/fields.tsx';
import { useFetched } from '../../ui/hooks.ts';
import { Failure } from '../../ui/layout.tsx';
import { ordinal } from '../../ui/result.tsx';
import { useRoom } from '../room/context.ts';
import { boardOfRoom, LeaderboardButton, useRival } from '../room/leaderboard.tsx';
import { BeatMyTime } from './race.tsx';
import { figureOf, LISTING_NOTE, streakLine } from './words.ts';

const RETRY_MS = 3000;

function raceLine({ name, ticks: toBeat }: Rival, ticks: number): string {
  const gap = `${(Math.abs(ticks - toBeat) / TICKS_PER_SECOND).toFixed(2)} s`;
  if (ticks === toBeat) return `You tied with ${name}.`;
  return ticks < toBeat ? `You beat ${name} by ${gap}!` : `${name} was ${gap} quicker.`;
}

function rankLine(run: OwnRun, replay: string | undefined): string {
  const subject = run.replay === replay ? 'This run' : `Your best, ${figureOf(run)},`;
  const place = `${ordinal(run.rank)} on the ${run.board.day ? 'day’s ' : ''}leaderboard`;
  return `${subject} ${run.listed ? 'is' : 'would be'} ${place}.`;
}

function Streak(): JSX.Element {
  const { value } = useFetched(fetchDaily, RETRY_MS, 'until-answered');
  return (
    <p>
      <b>Daily challenge done!</b> {value && streakLine(value)}
    </p>
  );
}

/** It is said once, after the first match in a daily challenge's room that was something else. */
function useLeftDaily(): boolean {
  const { room } = useRoom();
  const [hasLeft] = useState(() => !!rejoinTokenFor(room.code).isDaily && !room.daily);
  useEffect(() => {
    if (hasLeft) saveRejoinToken(room.code, { isDaily: false });
  }, []);
  return hasLeft;
}

function ConsentQuestion({ onAnswer }: { onAnswer(isYes: boolean): void }): JSX.Element {
  const { send, hasCompany } = useRoom();
  // In company, the results ask for a name already.
  const [isUnnamed] = useState(!settings().name && !hasCompany);
  return (
    <>
      <p>
        <b>List your best runs?</b> <small>{LISTING_NOTE} You can change this in your profile.</small>
      </p>
      {isUnnamed && <NameField onDone={(name) => send({ type: 'rename', name })} />}
      <div class="buttons">
        <TextButton class="small" label="List me" onClick={() => onAnswer(true)} />
        <TextButton class="small" label="No thanks" onClick={() => onAnswer(false)} />
      </div>
    </>
  );
}

export function Ranking({ result: { replay }, row }: { result: Result; row?: ResultRow }): JSX.Element {
  const context = useRoom();
  // The host may choose another map while these results are still shown.
  const [room] = useState(context.room);
  const mode = context.modes.find(({ name }) => name === room.mode);
  const hasLists = usePublicLists();
  const hasLeftDaily = useLeftDaily();
  const [runs, setRuns] = useState<OwnRun[]>([]);
  const { error, run } = useAction();
  const newRuns = (all: OwnRun[]): OwnRun[] => all.filter((each) => each.replay === replay && !each.listed);
  async function refresh(): Promise<void> {
    const fetched = await fetchOwnRuns(room.map.id);
    const { listsNewRuns, appliedTo } = consent.get();
    setRuns(fetched);
    if (!listsNewRuns || appliedTo === replay || newRuns(fetched).length === 0) return;
    consent.set({ listsNewRuns, appliedTo: replay });
    for (const each of newRuns(fetched)) await listRun(each);
    setRuns(await fetchOwnRuns(room.map.id));
  }
  // The run is in the store once the result names its replay.
  useEffect(() => void (hasLists && replay && row && run(refresh)), [hasLists, replay]);
  const answer = (listsNewRuns: boolean): void => {
    consent.set({ listsNewRuns });
    run(refresh);
  };

  const onBoard = mode ? runs.filter((each) => isOnBoard(each, boardOfRoom(room, mode))) : [];
  const best = onBoard.find(({ listed }) => !listed) ?? onBoard[0];
  const isAsking = consent.get().listsNewRuns === null && newRuns(runs).length > 0;
  const rival = useRival(room);
  const ticks = row?.ticks;
  return (
    <div class="ranking">
      {rival && ticks !== undefined && <strong>{raceLine(rival, ticks)}</strong>}
      {room.daily && replay && ticks !== undefined && !row?.unranked && <Streak />}
      {hasLeftDaily && <p>This was not the daily challenge: the date, the map or an option has changed.</p>}
      {row?.unranked && (hasLists || room.daily) && <p>Not ranked. {row.unranked}</p>}
      {best && <p role="status">{rankLine(best, replay)}</p>}
      <Failure text={error} />
      {isAsking && <ConsentQuestion onAnswer={answer} />}
      <div class="buttons">
        <LeaderboardButton onClose={() => row && replay && run(refresh)} />
        {replay && row && ticks !== undefined && <BeatMyTime run={{ replay, seat: row.seat }} />}
      </div>
    </div>
  );
}
