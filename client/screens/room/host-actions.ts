// Starting a match and returning to the lobby, with a question first where that costs other people something.
import { isCupOver } from '../../../shared/engine/net/protocol.ts';
import { useRoom } from './context.ts';

const INTERRUPTIONS = {
  start: { title: 'Restart for everyone?', action: 'Restart' },
  lobby: { title: 'End the match for everyone?', action: 'End the match' },
};
const AFTER_CUP = {
  start: { title: 'Start a new cup?', action: 'Start a new cup' },
  lobby: { title: 'Leave the podium?', action: 'Go to the lobby' },
};

/** `onSent` is called once the request has gone. */
export function useHostAction(onSent?: () => void): (type: 'start' | 'lobby') => void {
  const { room, isRunning, hasCompany, send, askIf } = useRoom();
  return (type) => {
    const onYes = (): void => {
      send({ type });
      onSent?.();
    };
    if (room.playlist && isCupOver(room.playlist))
      askIf(true, { ...AFTER_CUP[type], text: 'The score of this cup will be cleared.', onYes });
    else
      askIf(isRunning && hasCompany, {
        ...INTERRUPTIONS[type],
        text: 'This match will have no winner.',
        onYes,
      });
  };
}
