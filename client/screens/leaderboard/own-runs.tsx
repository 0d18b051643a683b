// The profile's list of the boards that this browser's guest has a run on.
import './leaderboard.css';
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { OwnRun } from '../../../shared/engine/mode/leaderboard.ts';
import type { ModeInfo } from '../../../shared/engine/mode/mode.ts';
import type { BestTime } from '../../../shared/engine/net/protocol.ts';
import { consent, fetchOwnRuns, listRun, unlistRun } from '../../net/leaderboards.ts';
import { useAction } from '../../ui/action.ts';
import { IconButton, TextButton } from '../../ui/buttons.tsx';
import { Switch } from '../../ui/fields.tsx';
import { useRedraw } from '../../ui/hooks.ts';
import { Failure, useShortList } from '../../ui/layout.tsx';
import { ordinal } from '../../ui/result.tsx';
import { LeaderboardDialog } from './lazy-dialog.ts';
import { boardLine, figureOf, LISTING_NOTE } from './words.ts';

const SHORT_LIST = 5;

/** Says why there is no rank, or fewer than the best times beside them suggest. */
function missingNote(runs: readonly OwnRun[], bestTimes: readonly BestTime[]): string | undefined {
  const hasRank = ({ mode, map }: BestTime): boolean =>
    runs.some(({ board }) => board.mode === mode && board.map === map.id);
  if (!bestTimes.every(hasRank))
    return 'A best time of yours has no rank. The run may not have counted, or the server’s host may have removed it.';
  return runs.length === 0 ? 'Finish a course or a cave, and your rank appears here.' : undefined;
}

interface OwnRunsProps {
  readonly modes: readonly ModeInfo[];
  readonly bestTimes: readonly BestTime[];
}

export function OwnRuns({ modes, bestTimes }: OwnRunsProps): JSX.Element {
  const [runs, setRuns] = useState<OwnRun[]>();
  const [opened, setOpened] = useState<OwnRun>();
  const { error, run } = useAction();
  const redraw = useRedraw();
  const [shown, toggle] = useShortList(runs ?? [], SHORT_LIST, () => false);
  const listed = runs?.filter((each) => each.listed) ?? [];
  const change = (changed: readonly OwnRun[]): unknown =>
    run(async () => {
      for (const each of changed) await (each.listed ? unlistRun : listRun)(each);
      setRuns(await fetchOwnRuns());
    });
  useEffect(() => void (opened || change([])), [opened]);
  const answer = (listsNewRuns: boolean): void => {
    consent.set({ ...consent.get(), listsNewRuns });
    redraw();
  };
  const note = runs && missingNote(runs, bestTimes);
  const modeOf = ({ board }: OwnRun): ModeInfo | undefined => modes.find(({ name }) => name === board.mode);
  return (
    <section class="paper own-runs" aria-label="Leaderboards">
      <h2>Leaderboards</h2>
      <Switch
        label="List my new best runs"
        note={LISTING_NOTE}
        isOn={!!consent.get().listsNewRuns}
        onChange={answer}
      />
      <Failure text={error} />
      {note && <p class="note">{note}</p>}
      <ul>
        {shown.map((each) => (
          <li key={each.id}>
            <div>
              <b>{`${modeOf(each)?.title ?? each.board.mode}: ${each.mapName}`}</b>
              <span>{`${figureOf(each)} · ${each.listed ? '' : 'would be '}${ordinal(each.rank)}`}</span>
              <small>{boardLine(each.board, modeOf(each))}</small>
            </div>
            <TextButton
              class="small"
              label={each.listed ? 'Unlist' : 'List'}
              onClick={() => change([each])}
            />
            <IconButton
              icon="records"
              label={`Leaderboard of ${each.mapName}`}
              onClick={() => setOpened(each)}
            />
          </li>
        ))}
      </ul>
      {toggle}
      {listed.length > 1 && <TextButton class="small" label="Unlist all" onClick={() => change(listed)} />}
      {opened && (
        <LeaderboardDialog
          board={opened.board}
          mapName={opened.mapName}
          mode={modeOf(opened)}
          onClose={() => setOpened(undefined)}
        />
      )}
    </section>
  );
}
