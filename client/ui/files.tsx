// Getting files into the page and out of it.
import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { useWindowEvent } from './hooks.ts';

/** A browser may ask where to save a file, and read it only after that. */
const KEEP_DOWNLOAD_MS = 60_000;

export function download(file: Blob, fileName: string): void {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement('a'), { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_DOWNLOAD_MS);
}

/** Returns a hidden input to render, and a function that opens its dialog. */
export function useFilePicker(onPick: (files: File[]) => void, label?: string): [JSX.Element, () => void] {
  const input = useRef<HTMLInputElement>(null);
  const onChange = ({ currentTarget }: { currentTarget: HTMLInputElement }): void => {
    onPick([...(currentTarget.files ?? [])]);
    // Otherwise the same file could not be picked again once it is mended.
    currentTarget.value = '';
  };
  const element = <input ref={input} type="file" aria-label={label} hidden onChange={onChange} />;
  return [element, () => input.current?.click()];
}

/** Returns whether a file is being dragged over the page. Left alone, a browser would open it and leave the page. */
export function useFileDrop(onDrop: (files: File[]) => void): boolean {
  const [isOver, setIsOver] = useState(false);
  const hasFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes('Files') ?? false;
  useWindowEvent('dragover', (event: DragEvent) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    setIsOver(true);
  });
  useWindowEvent('dragleave', ({ relatedTarget }: DragEvent) => relatedTarget || setIsOver(false));
  useWindowEvent('drop', (event: DragEvent) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    setIsOver(false);
    onDrop([...(event.dataTransfer?.files ?? [])]);
  });
  return isOver;
}

/** What the server had to say of a file that it accepted. */
export function FileWarnings({ warnings }: { warnings?: readonly string[] }): JSX.Element | null {
  if (!warnings?.length) return null;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a long list scrolls, and the keys must reach it
    <ul class="file-warnings" aria-label="Warnings" tabIndex={0}>
      {warnings.map((warning) => (
        <li key={warning}>{warning}</li>
      ))}
    </ul>
  );
}
