// What will be played: mode, map and options. Everyone sees it, and the host changes it.
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { ModeInfo, OptionSpec } from '../../../shared/engine/mode/mode.ts';
import { suits } from '../../../shared/engine/mode/options.ts';
import type { GalleryMap } from '../../../shared/engine/net/gallery.ts';
import { loadView, viewIfLoaded } from '../../modes/index.ts';
import { usePublicLists } from '../../net/public-lists.ts';
import type { Frame } from '../../render/frame.ts';
import { TextButton } from '../../ui/buttons.tsx';
import { Choices, ModePicker } from '../../ui/fields.tsx';
import { useRedraw } from '../../ui/hooks.ts';
import { lazyComponent } from '../../ui/layout.tsx';
import type { MapStripProps } from '../../ui/map-strip.tsx';
import { useRoom } from './context.ts';
import { CupLength, CupModes, CupSwitch } from './cup.tsx';
import { LeaderboardButton } from './leaderboard.tsx';
import { MapUpload } from './upload.tsx';

// The list of maps offers the same choices, so a lobby that cannot fetch the thumbnails goes without them.
const MapStrip = lazyComponent<MapStripProps>(async () =>
  import('../../ui/map-strip.tsx').then(
    (loaded) => loaded.MapStrip,
    () => () => null,
  ),
);

const GalleryDialog = lazyComponent(async () => (await import('../gallery/dialog.tsx')).GalleryDialog);
const SavedWorldPanel = lazyComponent(async () => (await import('./saved-world.tsx')).SavedWorldPanel);

/** It shows nothing, and fetches nothing, in a room that has no such world. */
export function SavedWorlds(): JSX.Element | null {
  const { room, isHost } = useRoom();
  const offersOthers = isHost && room.phase === 'lobby' && room.savedWorlds.length > 0;
  return room.persistent || offersOthers ? <SavedWorldPanel /> : null;
}

function GalleryOffer(): JSX.Element | null {
  const { modes, room, send } = useRoom();
  const [isOpen, setOpen] = useState(false);
  const hasLists = usePublicLists();
  const close = (): void => setOpen(false);
  const choose = ({ mode, id }: GalleryMap): void => {
    send({ type: 'configure', mode, map: id });
    close();
  };
  if (!hasLists) return null;
  return (
    <div class="row">
      <p class="note">Or play a map that someone here has made.</p>
      <TextButton class="small" label="Gallery" onClick={() => setOpen(true)} />
      {isOpen && <GalleryDialog modes={modes} mode={room.mode} onChoose={choose} onClose={close} />}
    </div>
  );
}

function MapPicker({ mode }: { mode: ModeInfo }): JSX.Element {
  const { room, isHost, send } = useRoom();
  const choose = (map: string): unknown => send({ type: 'configure', map });
  const suiting = mode.maps.filter(({ requires }) => suits(requires, room.options));
  const maps = suiting.some(({ id }) => id === room.map.id) ? suiting : [room.map, ...suiting];
  return (
    <div class="map-picker">
      <label class="row">
        Map
        <select
          value={room.map.id}
          disabled={!isHost}
          onChange={({ currentTarget }) => choose(currentTarget.value)}
        >
          {maps.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </select>
      </label>
      {room.map.author && <p class="note">By {room.map.author}</p>}
      <div class="choices">
        <LeaderboardButton />
      </div>
      {isHost && <MapStrip mode={mode.name} offered={maps} chosen={room.map.id} onChoose={choose} />}
    </div>
  );
}

function OptionPicker({ option: { key, label, choices } }: { option: OptionSpec }): JSX.Element {
  const { room, isHost, send } = useRoom();
  const choose = (value: string): unknown => send({ type: 'configure', options: { [key]: value } });
  return <Choices {...{ label, choices }} chosen={room.options[key]} disabled={!isHost} onChoose={choose} />;
}

/** Options that few hosts change are folded away, by group. */
function OptionPickers({ options }: { options: readonly OptionSpec[] }): JSX.Element {
  const pickersOf = (name: string | undefined): JSX.Element[] =>
    options
      .filter(({ group }) => group === name)
      .map((option) => <OptionPicker key={option.key} option={option} />);
  return (
    <>
      {pickersOf(undefined)}
      {[...new Set(options.flatMap(({ group }) => group ?? []))].map((name) => (
        <details key={name}>
          <summary>{name}</summary>
          {pickersOf(name)}
        </details>
      ))}
    </>
  );
}

export function MatchSetup(): JSX.Element | null {
  const { modes, mode, room, isHost, send } = useRoom();
  if (!mode) return null;
  const cup = room.playlist;
  const options = mode.options.filter(({ requires }) => suits(requires, room.options));
  const chooseMode = (name: string): unknown => send({ type: 'configure', mode: name });
  return (
    <>
      {cup ? (
        <CupModes cup={cup} />
      ) : (
        <ModePicker modes={modes} chosen={room.mode} disabled={!isHost} onChoose={chooseMode} />
      )}
      <CupSwitch />
      {cup && <CupLength cup={cup} />}
      <h2>{cup ? `Next: ${mode.title}` : mode.title}</h2>
      <p>{mode.blurb}</p>
      {!cup && <OptionPickers options={options} />}
      {!cup && <MapPicker mode={mode} />}
      {!cup && isHost && <GalleryOffer />}
      {!cup && <SavedWorlds />}
      {!cup && <MapUpload />}
    </>
  );
}

/** The view's own part of the lobby and the results. */
export function ModePanel({ frame }: { frame: Frame | null }): JSX.Element | null {
  const { room, isHost, send } = useRoom();
  const redraw = useRedraw();
  useEffect(() => {
    loadView(room.mode).then(redraw, redraw);
  }, [room.mode]);
  const Panel = viewIfLoaded(room.mode)?.Panel;
  return Panel ? <Panel room={room} frame={frame} isHost={isHost} send={send} /> : null;
}
