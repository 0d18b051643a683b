// Bots playing behind the home page. It all runs in the page, and costs the server nothing.
import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { inspected } from '../../inspect.ts';
import type { FrameSource } from '../../render/frame.ts';
import { createStage } from '../../render/kit/stage.ts';
import { everyFrame, project } from '../../render/projector.ts';

export function LiveMatch(): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const gap = useRef<HTMLDivElement>(null);
  useEffect(() => {
    let source: FrameSource | undefined;
    import('./exhibition.ts').then(({ startExhibition }) => {
      source = startExhibition();
    });
    const stage = { ...createStage(canvas.current as HTMLCanvasElement), isSilent: true };
    const projector = {
      stage,
      source: (nowMs: number) => source?.(stage.isStill ? 0 : nowMs) ?? null,
      showing: null,
    };
    inspected.projector = projector;
    return everyFrame((nowMs) => {
      const { offsetTop = 0, offsetHeight = 0 } = gap.current ?? {};
      stage.insets = { top: offsetTop, bottom: stage.height - offsetTop - offsetHeight };
      project(projector, nowMs);
    });
  }, []);
  return (
    <>
      <canvas ref={canvas} class="stage" role="img" aria-label="Bots playing a match" />
      <div ref={gap} class="live-window" />
    </>
  );
}
