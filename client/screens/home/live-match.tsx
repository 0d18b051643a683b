// Bots playing behind the home page. It all runs in the page, and costs the server nothing.
import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { inspected } from '../../inspect.ts';
import type { NextFrame } from '../../render/frame.ts';
import { createViewport } from '../../render/kit/stage.ts';
import { everyFrame, renderFrame } from '../../render/projector.ts';

export function ExhibitionMatch(): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const gap = useRef<HTMLDivElement>(null);
  useEffect(() => {
    let source: NextFrame | undefined;
    import('./exhibition.ts').then(({ startExhibition }) => {
      source = startExhibition();
    });
    const viewport = { ...createViewport(canvas.current as HTMLCanvasElement), isSilent: true };
    const renderer = {
      viewport,
      source: (nowMs: number) => source?.(viewport.reducesMotion ? 0 : nowMs) ?? null,
      active: null,
    };
    inspected.renderer = renderer;
    return everyFrame((nowMs) => {
      const { offsetTop = 0, offsetHeight = 0 } = gap.current ?? {};
      viewport.insets = { top: offsetTop, bottom: viewport.height - offsetTop - offsetHeight };
      renderFrame(renderer, nowMs);
    });
  }, []);
  return (
    <>
      <canvas ref={canvas} class="stage" role="img" aria-label="Bots playing a match" />
      <div ref={gap} class="live-window" />
    </>
  );
}
