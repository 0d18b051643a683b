import type { JSX } from 'preact';
import { problemPosition } from './overlay.ts';
import { type Editor, lookAt } from './studio.ts';

const MAX_LISTED = 3;
const CLOSE_PIXELS_PER_TILE = 24;

/** Each message once. One that has a place takes the camera there. */
export function Problems({ editor }: { editor: Editor }): JSX.Element {
  const { map, problems } = editor.check;
  const distinct = [...new Map(problems.map((problem) => [problem.message, problem])).values()];
  return (
    <div class="problems" role="status" aria-label="Problems">
      {distinct.length === 0 && <p class="is-sound">Ready to play</p>}
      {distinct.slice(0, MAX_LISTED).map(({ message, at }) => (
        <p key={message}>
          {message}
          {at && (
            <button
              type="button"
              class="small"
              onClick={() =>
                lookAt(editor, problemPosition(map, at), Math.max(editor.camera.scale, CLOSE_PIXELS_PER_TILE))
              }
            >
              Show
            </button>
          )}
        </p>
      ))}
      {distinct.length > MAX_LISTED && <p>And {distinct.length - MAX_LISTED} more</p>}
    </div>
  );
}
