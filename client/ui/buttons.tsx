// Icons, and the buttons and links that the screens are made of.
import type { ComponentProps, JSX } from 'preact';

export const ICON_PATHS = {
  menu: 'M4 7h16M4 12h16M4 17h16',
  more: 'M12 5v.5M12 12v.5M12 19v.5',
  close: 'M6 6l12 12M18 6L6 18',
  chat: 'M5 5h14v11h-8l-4 4v-4H5z',
  invite: 'M13 8a3.5 3.5 0 1 1-7 0 3.5 3.5 0 0 1 7 0zM3 20c0-7 13-7 13 0M19 7v6M16 10h6',
  settings: 'M4 7h16M4 17h16M9 4v6M15 14v6',
  back: 'M14 5l-7 7 7 7',
  on: 'M10 5l7 7-7 7',
  earlier: 'M6 6v12M18 6v12l-8-6z',
  later: 'M18 6v12M6 6v12l8-6z',
  pause: 'M8.5 5v14M15.5 5v14',
  download: 'M12 4v11M7 11l5 5 5-5M5 20h14',
  clip: 'M3 7h12v10H3zM15 11l6-3v8l-6-3',
  profile: 'M4 14C7 10 9 5 14 2c0 5 3 8 6 12zM6.5 14c0 4 2.5 6.5 5.5 8 3-1.5 5.5-4 5.5-8',
  records: 'M7 4h10v6a5 5 0 0 1-10 0zM7 6H3.5c0 4 1.5 5 3.5 5M17 6h3.5c0 4-1.5 5-3.5 5M12 15v5M8 20h8',
  heart: 'M12 20C0 12 5 1 12 8c7-7 12 4 0 12z',
  flag: 'M6 21V4h13l-3 4.5 3 4.5H6',
  pencil: 'M4 20l1-5L16 4l4 4L9 19zM13 7l4 4',
  expand: 'M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5',
  shrink: 'M4 9h5V4M15 4v5h5M20 15h-5v5M9 20v-5H4',
  play: 'M8 5v14l11-7z',
} as const;

type IconName = keyof typeof ICON_PATHS;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class={`icon icon-${name}`} viewBox="0 0 24 24" aria-hidden="true">
      <path d={ICON_PATHS[name]} />
    </svg>
  );
}

/** After a click on a button over the match, Enter should still open the chat, not press it again. */
const leaveFocusAlone = (event: Event): void => event.preventDefault();

let firstClicked: Element | null = null;

/** Stops the second half of a double click, if the first has moved another control under the pointer. */
export function stopStrayClick(event: MouseEvent): void {
  const control = (event.target as Element).closest('button, a');
  if (event.detail <= 1) firstClicked = control;
  if (control === firstClicked) return;
  event.preventDefault();
  event.stopPropagation();
}

export function IconButton(props: { icon: IconName; label: string; onClick(): void }): JSX.Element {
  const { icon, label, onClick } = props;
  return (
    <button
      type="button"
      class="round"
      aria-label={label}
      title={label}
      onClick={onClick}
      onMouseDown={leaveFocusAlone}
    >
      <Icon name={icon} />
    </button>
  );
}

export function IconLink({
  icon,
  label,
  href,
}: {
  icon: IconName;
  label: string;
  href: string;
}): JSX.Element {
  return (
    <a class="button round" href={href} aria-label={label} title={label}>
      <Icon name={icon} />
    </a>
  );
}

type TextButtonProps = ComponentProps<'button'> & { label: string; icon?: IconName };

export function TextButton({ label, icon, ...attributes }: TextButtonProps): JSX.Element {
  return (
    <button type="button" {...attributes}>
      {icon && <Icon name={icon} />}
      {label}
    </button>
  );
}

export function TextLink({ label, ...attributes }: ComponentProps<'a'> & { label: string }): JSX.Element {
  return (
    <a class="button" {...attributes}>
      {label}
    </a>
  );
}
