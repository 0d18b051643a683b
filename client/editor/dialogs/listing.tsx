// The offer to list a map that has just been published, as a new one or in place of an older version.
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { GALLERY_PAGE_SIZE, type GalleryMap } from '../../../shared/engine/net/gallery.ts';
import { fetchGallery, listMap } from '../../net/gallery.ts';
import type { UploadedMap } from '../../net/uploads.ts';
import { useAction } from '../../ui/action.ts';
import { TextButton, TextLink } from '../../ui/buttons.tsx';
import { Failure } from '../../ui/layout.tsx';
import { changeDraft, type Editor } from '../editor.ts';

async function fetchOwnMaps(mode: string, page = 1): Promise<GalleryMap[]> {
  const maps = await fetchGallery({ mode, mine: true, page });
  return maps.length < GALLERY_PAGE_SIZE ? maps : [...maps, ...(await fetchOwnMaps(mode, page + 1))];
}

export function ListingOffer({ editor, map }: { editor: Editor; map: UploadedMap }): JSX.Element {
  const [own, setOwn] = useState<GalleryMap[]>();
  const [chosen, setChosen] = useState(editor.draft.publishedId);
  const { isBusy, error, run } = useAction();
  useEffect(() => void run(() => fetchOwnMaps(map.mode).then(setOwn)), []);
  const replaced = own?.find(({ id }) => id === chosen);
  const list = (): unknown =>
    run(async () => {
      setOwn([await listMap(map.id, replaced?.id)]);
      await changeDraft(editor, { publishedId: map.id });
    });
  if (own?.some(({ id }) => id === map.id)) {
    return (
      <div class="row">
        <b role="status">It is in the gallery.</b>
        <TextLink label="See the gallery" href="#gallery" />
      </div>
    );
  }
  return (
    <>
      {own && own.length > 0 && (
        <label class="row">
          List it
          <select value={replaced?.id ?? ''} onChange={({ currentTarget }) => setChosen(currentTarget.value)}>
            <option value="">as a new map</option>
            {own.map(({ id, name }) => (
              <option key={id} value={id}>
                in place of {name}
              </option>
            ))}
          </select>
        </label>
      )}
      <div class="row">
        <p class="note">
          {replaced
            ? 'It takes over the likes and plays of the older version.'
            : 'Let everyone here find it, with its name and author.'}
        </p>
        <TextButton
          label={replaced ? 'Replace in the gallery' : 'List in the gallery'}
          disabled={isBusy || !(own || error)}
          onClick={list}
        />
      </div>
      <Failure text={error} />
    </>
  );
}
