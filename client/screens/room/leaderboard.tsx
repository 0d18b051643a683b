// A room's way to the leaderboard of its map, and the ghost that this tab races in it.
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Leaderboard } from '../../../shared/engine/mode/leaderboard.ts';
import type { ModeInfo } from '../../../shared/engine/mode/mode.ts';
import type { RoomInfo } from '../../../shared/engine/net/protocol.ts';
import { formatTime } from '../../../shared/engine/world/units.ts';
import { usePublicLists } from '../../net/public-lists.ts';
import { type RunInReplay, rejoinTokenFor, saveRejoinToken } from '../../net/tokens.ts';
import { chooseRival, type Rival, rivalOn } from '../../render/ghost.ts';
import { useAction } from '../../ui/action.ts';
import { TextButton } from '../../ui/buttons.tsx';
import { useRedraw, useWindowEvent } from '../../ui/hooks.ts';
import { Toast } from '../../ui/layout.tsx';
import { LeaderboardDialog } from '../leaderboard/lazy-dialog.ts';
import { useRoom } from './context.ts';

const RIVAL_CHANGED = 'rivalchange';

export const boardOfRoom = ({ mode, map, options, daily }: RoomInfo, { rules }: ModeInfo): Leaderboard => ({
  ...{ mode, map: map.id, options, rules },
  day: daily,
});

/** It is kept with the tab's token for the room, so that it outlasts a reload. */
async function raceAgainst(code: string, run: RunInReplay | undefined): Promise<void> {
  chooseRival(run && (await (await import('../leaderboard/rival.ts')).loadRival(run)));
  saveRejoinToken(code, { rival: run && { replay: run.replay, seat: run.seat, name: run.name } });
  dispatchEvent(new Event(RIVAL_CHANGED));
}

export function useRival({ mode, map }: RoomInfo): Rival | undefined {
  useWindowEvent(RIVAL_CHANGED, useRedraw());
  return rivalOn({ mode, map: map.id });
}

/** It has the ghost for as long as the room is open, and shows something only if that cannot be loaded. */
export function RivalLoader(): JSX.Element | null {
  const { error, run } = useAction();
  const { room } = useRoom();
  useEffect(() => {
    run(() => raceAgainst(room.code, rejoinTokenFor(room.code).rival));
    return () => chooseRival(undefined);
  }, []);
  return error && room.phase !== 'play' ? <Toast text={`The ghost cannot be shown. ${error}`} /> : null;
}

/** A host who is alone starts the race at once. In company, the ghost waits for the next match. */
export function LeaderboardButton({ onClose }: { onClose?(): void }): JSX.Element | null {
  const { room, mode, isHost, hasCompany, send } = useRoom();
  const [isOpen, setOpen] = useState(false);
  const hasLists = usePublicLists();
  const rival = useRival(room);
  const close = (): void => {
    setOpen(false);
    onClose?.();
  };
  const race = async (run: RunInReplay): Promise<void> => {
    await raceAgainst(room.code, run);
    setOpen(false);
    if (isHost && !hasCompany) send({ type: 'start' });
  };
  if (!mode || !room.leaderboard) return null;
  const board = boardOfRoom(room, mode);
  return (
    <>
      {hasLists && (
        <TextButton class="small" icon="records" label="Leaderboard" onClick={() => setOpen(true)} />
      )}
      {rival && (
        <TextButton
          class="small"
          icon="close"
          label={`Ghost: ${formatTime(rival.ticks)}`}
          title={`Stop racing ${rival.name}`}
          onClick={() => raceAgainst(room.code, undefined)}
        />
      )}
      {isOpen && (
        <LeaderboardDialog
          key={JSON.stringify(board)}
          {...{ board, mode }}
          mapName={room.map.name}
          onRace={race}
          onClose={close}
        />
      )}
    </>
  );
}
