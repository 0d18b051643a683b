// Starting a match and returning to the lobby, with a question first where that costs something.
import { isCupOver } from '../../../shared/engine/net/protocol.ts';
import { chosenWorld, useRoom } from './context.ts';

const INTERRUPTIONS = {
  start: { title: 'Restart for everyone?', action: 'Restart' },
  lobby: { title: 'End the match for everyone?', action: 'End the match' },
};
const AFTER_CUP = {
  start: { title: 'Start a new cup?', action: 'Start a new cup' },
  lobby: { title: 'Leave the podium?', action: 'Go to the lobby' },
};

const REPLACING = {
  title: 'Replace the saved world?',
  text: 'A new world takes its place, and this one is deleted for good. To keep a copy, cancel and download it first.',
  action: 'Replace it',
};

/** `replace` starts a new world in place of a saved one. `onSent` is called once the request has gone. */
export function useHostAction(onSent?: () => void): (type: 'start' | 'replace' | 'lobby') => void {
  const { room, isRunning, hasCompany, send, askIf } = useRoom();
  return (type) => {
    const replaces = type === 'replace' || (type === 'start' && isRunning && !!chosenWorld(room));
    const onYes = (): void => {
      send(replaces ? { type: 'start', replace: true } : { type });
      onSent?.();
    };
    if (replaces) askIf(true, { ...REPLACING, onYes });
    else if (room.playlist && isCupOver(room.playlist))
      askIf(true, { ...AFTER_CUP[type], text: 'The score of this cup will be cleared.', onYes });
    else
      askIf(isRunning && hasCompany, {
        ...INTERRUPTIONS[type],
        text: room.persistent ? 'The world stays saved.' : 'This match will have no winner.',
        onYes,
      });
  };
}
