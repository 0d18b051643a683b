// The page at `#replay/ID`, and at `#replay` for opening a file.
import './replay.css';
import type { JSX } from 'preact';
import { useEffect, useErrorBoundary, useRef, useState } from 'preact/hooks';
import { useWindowEvent } from '../parts/hooks.ts';
import { MessageScreen } from '../room/status.tsx';
import { causeOf, loadReplayFile, type ReplayFile } from './film.ts';
import { Viewer } from './viewer.tsx';

export function ReplayPage({ id }: { id: string }): JSX.Element {
  const [source, setSource] = useState<Blob | string>(id);
  const [{ replayFile, failure }, setLoaded] = useState<{ replayFile?: ReplayFile; failure?: string }>({});
  const picker = useRef<HTMLInputElement>(null);
  const onFault = (error: unknown): void => setLoaded({ failure: causeOf(error) });
  useErrorBoundary(onFault);
  useEffect(() => {
    if (id) setSource(id);
  }, [id]);
  useEffect(() => {
    let isWanted = true;
    setLoaded({});
    if (source) {
      loadReplayFile(source).then(
        (replayFile) => isWanted && setLoaded({ replayFile }),
        (error: Error) => isWanted && setLoaded({ failure: error.message }),
      );
    }
    return () => {
      isWanted = false;
    };
  }, [source]);

  const open = (file: File | undefined): void => {
    if (!file) return;
    // The address no longer names what is shown.
    history.replaceState(null, '', '#replay');
    setSource(file);
  };
  useWindowEvent('dragover', (event) => event.preventDefault());
  useWindowEvent('drop', (event: DragEvent) => {
    event.preventDefault();
    open(event.dataTransfer?.files[0]);
  });
  const pick = (): void => picker.current?.click();
  const invitation = source ? 'Loading…' : 'Open a downloaded replay, or drop it here.';
  return (
    <>
      <input
        ref={picker}
        type="file"
        hidden
        onChange={({ currentTarget }) => {
          open(currentTarget.files?.[0]);
          currentTarget.value = '';
        }}
      />
      {replayFile ? (
        <Viewer replayFile={replayFile} onOpen={pick} onFault={onFault} />
      ) : (
        <MessageScreen title={failure ? 'Cannot play this' : 'Replay'} text={failure ?? invitation}>
          <button type="button" class="primary" onClick={pick}>
            Open a file
          </button>
        </MessageScreen>
      )}
    </>
  );
}
