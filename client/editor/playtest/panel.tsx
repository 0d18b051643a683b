// The playtest's progress and report, which lie beside the map so that they hide none of it.
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { contentHash } from '../../../shared/engine/maps/map.ts';
import { TextButton } from '../../ui/buttons.tsx';
import { closePlaytest, type Editor } from '../editor.ts';
import type { Playtest } from './playtest.ts';

interface PanelProps {
  readonly editor: Editor;
  readonly playtest: Playtest;
  onAgain(): void;
}

export function PlaytestPanel({ editor, playtest, onAgain }: PanelProps): JSX.Element {
  const { map } = editor.state.history;
  const { report, error, progress } = playtest;
  const isStale = useMemo(() => contentHash(map) !== contentHash(playtest.map), [map, playtest]);
  const isRunning = !report && !error;
  const close = (): void => editor.update(() => closePlaytest(editor));
  return (
    <section class="playtest" aria-label="Playtest">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: A keyboard must be able to scroll it. */}
      <div role="status" tabIndex={0}>
        {isRunning && (
          <label>
            Trying the map out…
            <progress value={progress} />
          </label>
        )}
        {error && <p class="warning">{error}</p>}
        {report && isStale && <b>You have changed the map since this report.</b>}
        {report?.findings.map(({ text, isWarning }) => (
          <p key={text} class={isWarning ? 'warning' : undefined}>
            {text}
          </p>
        ))}
        {report && (
          <small class="note">The map glows where play happened, and most where it is brightest.</small>
        )}
      </div>
      <div>
        {(error || (report && isStale)) && <TextButton class="small" label="Try again" onClick={onAgain} />}
        <TextButton class="small" label={isRunning ? 'Cancel' : 'Hide'} onClick={close} />
      </div>
    </section>
  );
}
