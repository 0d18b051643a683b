// What will be played: mode, map and options. Everyone sees it, and the host changes it.
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import type { ModeInfo, OptionSpec } from '../../../shared/engine/mode/mode.ts';
import { suits } from '../../../shared/engine/mode/options.ts';
import { cardOf, loadView, viewIfLoaded } from '../../modes/index.ts';
import type { Frame } from '../../render/frame.ts';
import { Choices, Switch } from '../../ui/fields.tsx';
import type { GalleryProps } from '../../ui/gallery.tsx';
import { useRedraw } from '../../ui/hooks.ts';
import { lazyComponent } from '../../ui/layout.tsx';
import type { RoomContext } from './context.ts';
import { MapUpload } from './upload.tsx';

// The list above it does all that it does, so a lobby that cannot fetch it goes without.
const Gallery = lazyComponent<GalleryProps>(async () =>
  import('../../ui/gallery.tsx').then(
    (loaded) => loaded.Gallery,
    () => () => null,
  ),
);

function ModePicker({ context: { modes, room, isHost, send } }: { context: RoomContext }): JSX.Element {
  return (
    <fieldset class="mode-picker" aria-label="Mode" disabled={!isHost}>
      {modes.map(({ name, title }) => (
        <button
          type="button"
          class="card"
          key={name}
          aria-pressed={name === room.mode}
          onClick={() => send({ type: 'configure', mode: name })}
        >
          <img src={cardOf(name)} alt="" width={320} height={200} />
          <strong>{title}</strong>
        </button>
      ))}
    </fieldset>
  );
}

function MapPicker({
  context: { room, isHost, send },
  mode,
}: {
  context: RoomContext;
  mode: ModeInfo;
}): JSX.Element {
  const suiting = mode.maps.filter(({ requires }) => suits(requires, room.options));
  const maps = suiting.some(({ id }) => id === room.map.id) ? suiting : [room.map, ...suiting];
  return (
    <div class="map-picker">
      <label class="row">
        Map
        <select
          value={room.map.id}
          disabled={!isHost}
          onChange={({ currentTarget }) => send({ type: 'configure', map: currentTarget.value })}
        >
          {maps.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </select>
      </label>
      {room.map.author && <p class="note">By {room.map.author}</p>}
      {isHost && (
        <Gallery
          mode={mode.name}
          builtIn={suiting}
          chosen={room.map.id}
          onChoose={(map) => send({ type: 'configure', map })}
        />
      )}
    </div>
  );
}

function OptionPicker({
  context: { room, isHost, send },
  option,
}: {
  context: RoomContext;
  option: OptionSpec;
}): JSX.Element {
  const { key, label, choices } = option;
  const choose = (value: string): void => send({ type: 'configure', options: { [key]: value } });
  return <Choices {...{ label, choices }} chosen={room.options[key]} disabled={!isHost} onChoose={choose} />;
}

function Details({ context, mode }: { context: RoomContext; mode: ModeInfo }): JSX.Element {
  return (
    <>
      {mode.options
        .filter(({ requires }) => suits(requires, context.room.options))
        .map((option) => (
          <OptionPicker key={option.key} context={context} option={option} />
        ))}
      <MapPicker context={context} mode={mode} />
      <MapUpload context={context} />
    </>
  );
}

export function MatchSetup({ context }: { context: RoomContext }): JSX.Element | null {
  const { mode, room, isHost, send } = context;
  if (!mode) return null;
  return (
    <>
      <ModePicker context={context} />
      <Switch
        label="Party playlist"
        isOn={!!room.playlist}
        disabled={!isHost}
        onChange={(playlist) => send({ type: 'configure', playlist })}
      />
      {room.playlist && <p class="note">Every mode in turn, in short matches, for up to ten points each.</p>}
      <h2>{room.playlist ? `Next: ${mode.title}` : mode.title}</h2>
      <p>{mode.blurb}</p>
      {!room.playlist && <Details context={context} mode={mode} />}
    </>
  );
}

/** The view's own part of the lobby and the results. */
export function ModePanel({
  context: { room, isHost, send },
  frame,
}: {
  context: RoomContext;
  frame: Frame | null;
}): JSX.Element | null {
  const redraw = useRedraw();
  useEffect(() => {
    loadView(room.mode).then(redraw, redraw);
  }, [room.mode]);
  const Panel = viewIfLoaded(room.mode)?.Panel;
  return Panel ? <Panel room={room} frame={frame} isHost={isHost} send={send} /> : null;
}
