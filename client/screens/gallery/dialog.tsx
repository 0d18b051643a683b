import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { ModeInfo } from '../../../shared/engine/mode/mode.ts';
import type { GalleryMap } from '../../../shared/engine/net/gallery.ts';
import type { GalleryQuery } from '../../net/gallery.ts';
import { Dialog } from '../../ui/layout.tsx';
import { GalleryBrowser } from './browser.tsx';

interface GalleryDialogProps {
  readonly modes: readonly ModeInfo[];
  /** The mode whose maps are shown first. */
  readonly mode: string;
  onChoose(map: GalleryMap): void;
  onClose(): void;
}

/** Lets a room's host choose a listed map without leaving the lobby. */
export function GalleryDialog({ modes, mode, onChoose, onClose }: GalleryDialogProps): JSX.Element {
  const [query, setQuery] = useState<GalleryQuery>({ mode });
  return (
    <Dialog title="Gallery" onClose={onClose}>
      <GalleryBrowser {...{ modes, query, onChoose }} onQuery={setQuery} verb="Choose" />
    </Dialog>
  );
}
