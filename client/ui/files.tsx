import { useState } from 'preact/hooks';
import { useWindowEvent } from './hooks.ts';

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
