import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { TICKS_PER_SECOND } from '../../../shared/world/units.ts';
import { UI_SOUNDS } from '../../audio/cues.ts';
import { playUiSound } from '../../audio/sound.ts';
import { Banner } from '../../render/kit/hud.tsx';

export function Countdown({ ticks, goal }: { ticks: number; goal?: string }): JSX.Element | null {
  const count = Math.ceil(ticks / TICKS_PER_SECOND);
  const hasCounted = useRef(false);
  useEffect(() => {
    if (count > 0 || hasCounted.current) playUiSound(count > 0 ? UI_SOUNDS.count : UI_SOUNDS.go);
    hasCounted.current = count > 0;
  }, [count]);
  return count > 0 ? <Banner title={String(count)} detail={goal} /> : null;
}
