// Square buttons, with the page's icons and the editor's own, which are left out of the first load.
import type { JSX } from 'preact';
import { ICON_PATHS } from '../ui/buttons.tsx';

const PATHS = {
  ...ICON_PATHS,
  brush: 'M19 4l-9 9M10 13l2 2 8-10zM9 15c-4-1-2 4-5 5 4 1 7-1 5-5z',
  line: 'M5 19L19 5',
  box: 'M5 6h14v12H5z',
  fill: 'M9 3l8 8-7 7-6-6 7-7M4 12h12M20 15c-3 4 3 4 0 0z',
  eraser: 'M9 19l-5-5 9-9 7 7-7 7zM8 10l7 7M13 19h7',
  select: 'M6 4l12 8-6 1.5-3 5.5z',
  pan: 'M12 3v18M3 12h18M10 5l2-2 2 2M10 19l2 2 2-2M5 10l-2 2 2 2M19 10l2 2-2 2',
  mirror: 'M12 4v16M8 8l-5 8h5zM16 8l5 8h-5z',
  forecast: 'M3 12c5-8 13-8 18 0-5 8-13 8-18 0zM12 11v2',
  undo: 'M9 5L4 10l5 5M4 10h10c7 0 7 9 0 9',
  redo: 'M15 5l5 5-5 5M20 10H10c-7 0-7 9 0 9',
  zoomIn: 'M12 6v12M6 12h12',
  zoomOut: 'M6 12h12',
  fit: 'M4 9V5h4M20 9V5h-4M4 15v4h4M20 15v4h-4',
  open: 'M4 19V6h6l2 3h8v10z',
  copy: 'M9 9h11v11H9zM5 15H4V4h11v1',
  chart: 'M6 20v-7M12 20V5M18 20V10',
  bin: 'M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13',
  keys: 'M9 9c0-5 9-3 5 1-2 2-2 2-2 4M12 18v.1',
  restart: 'M5 5v5h5M5 10a7.5 7.5 0 1 1 1 7',
} as const;

export type ToolIconName = keyof typeof PATHS;

interface ToolButtonProps {
  readonly icon: ToolIconName;
  readonly label: string;
  /** The shortcut, which the tooltip shows. */
  readonly keys?: string;
  /** If set, a wide window shows the label beside the icon. */
  readonly isLabelled?: boolean;
  readonly isOn?: boolean;
  readonly disabled?: boolean;
  onClick(): void;
}

export function ToolButton(props: ToolButtonProps): JSX.Element {
  const { icon, label, keys, isLabelled, isOn, disabled, onClick } = props;
  return (
    <button
      type="button"
      class={isLabelled ? 'tool-button labelled' : 'tool-button'}
      aria-label={label}
      title={keys ? `${label} (${keys})` : label}
      aria-pressed={isOn}
      disabled={disabled}
      onClick={onClick}
    >
      <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
        <path d={PATHS[icon]} />
      </svg>
      {isLabelled && <span>{label}</span>}
    </button>
  );
}
