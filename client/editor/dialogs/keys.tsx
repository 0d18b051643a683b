import type { JSX } from 'preact';
import { keyLabel } from '../../input/bindings.ts';
import { Dialog } from '../../screens/parts/dialog.tsx';
import { COMMANDS, PAIRS } from '../commands.ts';

const SHORTCUTS: readonly (readonly [string, readonly string[]])[] = [
  ['Test the map', ['T']],
  ['Erase with any tool', ['Right button']],
  ['Pan with any tool', ['Space', 'Two fingers']],
  ['Zoom', ['Wheel', 'Pinch']],
  ['Drag a copy', ['Alt']],
  ...COMMANDS.map(
    (command) => [command.label, PAIRS.includes(command) ? command.keys : [command.keys[0]]] as const,
  ),
];

export function KeysDialog({ onClose }: { onClose(): void }): JSX.Element {
  return (
    <Dialog title="Shortcuts" onClose={onClose}>
      <ul class="shortcuts">
        {SHORTCUTS.map(([label, keys]) => (
          <li class="row" key={label}>
            {label}
            <span class="keys">
              {keys.map((key) => (
                <kbd key={key}>{key.startsWith('Arrow') ? keyLabel(key) : key}</kbd>
              ))}
            </span>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
