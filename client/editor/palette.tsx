// What can be painted and placed, each shown as the mode's view draws it.
import type { JSX } from 'preact';
import { vec } from '../../shared/math/vec2.ts';
import type { EditableMode } from '../../shared/modes/mode.ts';
import { registerPicture } from '../render/terrain.ts';
import { blankMap } from './model/areas.ts';
import { chooseItem, currentMap, currentMode, itemsOf, type PaletteItem } from './model/desk.ts';
import { paintGround, paintTiles } from './model/paint.ts';
import { countOf, maxCountOf } from './model/things.ts';
import { Thumbnail, type ThumbnailSpec } from './portrait.tsx';
import type { Editor } from './studio.ts';

const SAMPLE_ID = 'sample';
const SAMPLE_SIZE = { width: 25, height: 31 };
const MIDDLE = vec(12.5, 11.5);

/** A bare map with the item in its middle. */
function sampleOf(mode: EditableMode, { layer, name }: PaletteItem): ThumbnailSpec {
  const blank = blankMap(mode, SAMPLE_SIZE);
  const spec = (map: ThumbnailSpec['map'], tiles: number, centre = MIDDLE): ThumbnailSpec => ({
    mode,
    map,
    id: SAMPLE_ID,
    closeUp: { tiles, centre },
  });
  registerPicture(SAMPLE_ID, undefined);
  if (layer === 'tile')
    return spec(paintTiles(mode, blank, { type: 'box', from: MIDDLE, to: MIDDLE }, name, 'off'), 1.3);
  if (layer === 'ground') {
    const mound = vec(MIDDLE.x, MIDDLE.y + 3);
    return spec(paintGround(blank, { type: 'line', from: mound, to: mound, size: 7 }, true, 'off'), 4);
  }
  const { reach = 1, flag, isOrdered } = mode.editor.things?.[name] ?? {};
  const centre = flag === undefined ? MIDDLE : vec(MIDDLE.x + 0.5, MIDDLE.y - 0.4);
  // What goes in order may be nothing without a second, as with a pair of portals.
  const things = [MIDDLE, ...(isOrdered ? [vec(0.5, 0.5)] : [])].map((at) => ({ kind: name, ...at }));
  return spec({ ...blank, things }, 2.3 * reach, centre);
}

export function Palette({ editor }: { editor: Editor }): JSX.Element {
  const { state } = editor;
  const [mode, { things }] = [currentMode(state), currentMap(state)];
  return (
    <fieldset class="palette" aria-label="Palette">
      {itemsOf(mode).map((item) => (
        <button
          type="button"
          key={`${mode.title} ${item.name}`}
          title={item.label}
          aria-label={item.label}
          aria-pressed={item.name === state.item.name}
          onClick={() => editor.update(() => chooseItem(state, item))}
        >
          <Thumbnail of={() => sampleOf(mode, item)} />
          <span>{item.label}</span>
          {item.layer === 'thing' && (
            <small>
              {countOf(things, item.name)}/{maxCountOf(mode, item.name)}
            </small>
          )}
        </button>
      ))}
    </fieldset>
  );
}
