// What can be painted and placed, each shown as the mode's view draws it.
import type { JSX } from 'preact';
import { vec } from '../../shared/math/vec2.ts';
import type { EditableMode } from '../../shared/modes/mode.ts';
import { lendPicture } from '../render/terrain.ts';
import { blankMap } from './model/areas.ts';
import { chooseItem, type Item, itemsOf, mapOn, modeOn } from './model/desk.ts';
import { paintGround, paintTiles } from './model/paint.ts';
import { countOf, mostOf } from './model/things.ts';
import { Portrait, type Sitter } from './portrait.tsx';
import type { Studio } from './studio.ts';

const SAMPLE_ID = 'sample';
const SAMPLE_SIZE = { width: 25, height: 31 };
const MIDDLE = vec(12.5, 11.5);

/** A bare map with the item in its middle. */
function sampleOf(mode: EditableMode, { layer, name }: Item): Sitter {
  const blank = blankMap(mode, SAMPLE_SIZE);
  const sitter = (map: Sitter['map'], tiles: number, centre = MIDDLE): Sitter => ({
    mode,
    map,
    id: SAMPLE_ID,
    closeUp: { tiles, centre },
  });
  lendPicture(SAMPLE_ID, undefined);
  if (layer === 'tile')
    return sitter(paintTiles(mode, blank, { type: 'box', from: MIDDLE, to: MIDDLE }, name, 'off'), 1.3);
  if (layer === 'ground') {
    const mound = vec(MIDDLE.x, MIDDLE.y + 3);
    return sitter(paintGround(blank, { type: 'line', from: mound, to: mound, size: 7 }, true, 'off'), 4);
  }
  const { reach = 1, flag, isOrdered } = mode.editor.things?.[name] ?? {};
  const centre = flag === undefined ? MIDDLE : vec(MIDDLE.x + 0.5, MIDDLE.y - 0.4);
  // What goes in order may be nothing without a second, as with a pair of portals.
  const things = [MIDDLE, ...(isOrdered ? [vec(0.5, 0.5)] : [])].map((at) => ({ kind: name, ...at }));
  return sitter({ ...blank, things }, 2.3 * reach, centre);
}

export function Palette({ studio }: { studio: Studio }): JSX.Element {
  const { desk } = studio;
  const [mode, { things }] = [modeOn(desk), mapOn(desk)];
  return (
    <fieldset class="palette" aria-label="Palette">
      {itemsOf(mode).map((item) => (
        <button
          type="button"
          key={`${mode.title} ${item.name}`}
          title={item.label}
          aria-label={item.label}
          aria-pressed={item.name === desk.item.name}
          onClick={() => studio.update(() => chooseItem(desk, item))}
        >
          <Portrait of={() => sampleOf(mode, item)} />
          <span>{item.label}</span>
          {item.layer === 'thing' && (
            <small>
              {countOf(things, item.name)}/{mostOf(mode, item.name)}
            </small>
          )}
        </button>
      ))}
    </fieldset>
  );
}
