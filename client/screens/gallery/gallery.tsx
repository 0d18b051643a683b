// The gallery's own screen, at #gallery.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { ModeInfo } from '../../../shared/engine/mode/mode.ts';
import type { GalleryMap } from '../../../shared/engine/net/gallery.ts';
import { type GalleryQuery, unlistMap } from '../../net/gallery.ts';
import { usePublicLists } from '../../net/public-lists.ts';
import { useAction } from '../../ui/action.ts';
import { IconLink, TextLink } from '../../ui/buttons.tsx';
import { Heading, MessageScreen, Toast } from '../../ui/layout.tsx';
import { playAtOnce } from '../home/start.ts';
import { GalleryBrowser } from './browser.tsx';
import { MapMenu } from './map-menu.tsx';

export function GalleryPage({ modes }: { modes: readonly ModeInfo[] }): JSX.Element {
  // The browser's history keeps the query, so that Back from a match returns to the same page of maps.
  const [query, setQuery] = useState<GalleryQuery>(history.state?.gallery ?? {});
  const [shown, setShown] = useState<GalleryMap>();
  const { isBusy, error, run } = useAction();
  const hasLists = usePublicLists();
  const remember = (): void => history.replaceState({ gallery: query }, '');
  const play = ({ id, mode: name }: GalleryMap): unknown =>
    run(async () => {
      const mode = modes.find((each) => each.name === name);
      remember();
      location.assign(mode ? await playAtOnce(mode, { map: id }) : `#map/${id}`);
    });
  const showMenu = (map: GalleryMap): void => {
    remember();
    setShown(map);
  };
  const unlist = (id: string): unknown =>
    run(() => unlistMap(id).then(() => setQuery((now) => ({ ...now }))));
  if (hasLists === false)
    return <MessageScreen title="No gallery" text="The host of this server has turned its gallery off." />;
  return (
    <div class="screen gallery-page" aria-busy={isBusy}>
      <header>
        <IconLink icon="back" label="Home" href="./" />
        <Heading text="Gallery" />
        <TextLink label="Make a map" href="#editor" />
      </header>
      <section class="paper" aria-label="Maps that players have made">
        <GalleryBrowser
          {...{ modes, query }}
          onQuery={setQuery}
          verb="Play"
          onChoose={play}
          onMore={showMenu}
        />
      </section>
      {shown && (
        <MapMenu
          map={shown}
          mode={modes.find(({ name }) => name === shown.mode)}
          onUnlist={() => unlist(shown.id)}
          onClose={() => setShown(undefined)}
        />
      )}
      <Toast text={error} />
    </div>
  );
}
