// Importing a picture as the terrain of a map.
import type { JSX } from 'preact';
import type { GameMap } from '../../../shared/engine/maps/map.ts';
import { TILE_PIXELS } from '../../../shared/engine/world/units.ts';
import type { Picture } from '../../ui/picture.ts';
import { type ImportedPicture, PictureDialog } from '../../ui/picture-dialog.tsx';

export interface PictureImport {
  readonly picture: Picture;
  /** The map whose terrain it replaces. */
  readonly map: GameMap;
  onDone(imported: ImportedPicture): void;
}

/** Tiles cannot be scaled, so the picture is stretched to fit a map that has them. */
export function ImportDialog({
  picture,
  map,
  onDone,
  onClose,
}: PictureImport & { onClose(): void }): JSX.Element {
  const size =
    map.rows.length > 0 ? { width: map.width * TILE_PIXELS, height: map.height * TILE_PIXELS } : undefined;
  const finish = (imported: ImportedPicture): void => {
    onClose();
    onDone(imported);
  };
  return <PictureDialog {...{ picture, size, onClose }} onDone={finish} />;
}
