// After a win against bots alone, the results offer the next difficulty.
import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { Strength } from '../../../shared/engine/mode/mode.ts';
import { difficultyOf, quickGame } from '../../../shared/engine/mode/options.ts';
import { createRoom } from '../../net/tokens.ts';
import { changeSettings, settings } from '../../storage/settings.ts';
import { TextButton } from '../../ui/buttons.tsx';
import { DIFFICULTY_LABELS } from '../../ui/fields.tsx';
import { Toast } from '../../ui/layout.tsx';
import { useRoom } from './context.ts';

/** It opens a new room, which keeps whatever does not belong to the difficulty. */
export function StepUp(): JSX.Element | null {
  const { room, mode, send } = useRoom();
  const [failure, setFailure] = useState<string>();
  const isLeaving = useRef(false);
  const strengths = room.members.map(({ bot }) => bot).filter(Boolean);
  const played = mode && difficultyOf(mode, room.options, strengths);
  if (!mode || !played || played === 3) return null;
  const next = (played + 1) as Strength;
  const stepUp = async (): Promise<void> => {
    if (isLeaving.current) return;
    isLeaving.current = true;
    const { strength, options, map: nextMap } = quickGame(mode, next);
    const isMapOutgrown = mode.maps.some(({ id, difficulty }) => id === room.map.id && difficulty === played);
    const map = isMapOutgrown ? nextMap : room.map.id;
    const same = { mode: room.mode, map, public: room.public, bots: strengths.length };
    try {
      const address = await createRoom({ ...same, strength, options: { ...room.options, ...options } }, true);
      if (next > settings().difficulty) changeSettings({ difficulty: next });
      send({ type: 'leave' });
      location.replace(address);
    } catch (fault) {
      isLeaving.current = false;
      setFailure((fault as Error).message);
    }
  };
  return (
    <>
      <TextButton class="primary step-up" label={`Step up to ${DIFFICULTY_LABELS[next]}`} onClick={stepUp} />
      <Toast text={failure} />
    </>
  );
}
