// A room's link, to copy, share or scan.
import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { rejoinTokenFor } from '../../net/tokens.ts';
import { TextButton } from '../../ui/buttons.tsx';

export const LOCKED_NOTE = 'The room is locked, so the link admits only those who have been in it.';

const isLoopback = (url: string): boolean => /^(localhost|127\.[\d.]+|\[::1\])$/.test(new URL(url).hostname);

export function loopbackNote(link: string): string | undefined {
  if (!isLoopback(link)) return undefined;
  return 'This link works on this computer only. For other devices, use the network address that the server printed.';
}

/** The address that works for this page works for a friend, unless it is this machine's own. */
export function invitationTo(code: string): string {
  const here = new URL(`#${code}`, location.href).href;
  return isLoopback(here) ? (rejoinTokenFor(code).url ?? here) : here;
}

/** The clipboard API needs a secure context, which a LAN address lacks. `execCommand` works without one. */
async function copyFrom(field: HTMLInputElement): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    field.select();
    return document.execCommand('copy');
  }
}

export function QrCode({ text }: { text: string }): JSX.Element {
  const [svg, setSvg] = useState<string>();
  useEffect(() => {
    import('uqr').then(({ renderSVG }) => setSvg(renderSVG(text, { border: 2 })));
  }, [text]);
  return (
    <div class="qr">
      {svg && <img src={`data:image/svg+xml,${encodeURIComponent(svg)}`} alt="The link as a QR code" />}
    </div>
  );
}

/** The code can be read out, and typed on the home page. */
export function RoomCode({ code }: { code: string }): JSX.Element {
  return (
    <p class="row room-code">
      Room code <b>{code}</b>
    </p>
  );
}

interface InviteLinkProps {
  readonly link: string;
  readonly copiesAtOnce?: boolean;
  readonly label?: string;
  readonly note?: string;
}

export function InviteLink(props: InviteLinkProps): JSX.Element {
  const {
    link,
    copiesAtOnce,
    label = 'Invitation link',
    note = 'Anyone with the link can join, even in mid-match.',
  } = props;
  const field = useRef<HTMLInputElement>(null);
  const [isCopied, setCopied] = useState<boolean>();
  const copy = async (): Promise<void> => setCopied(await copyFrom(field.current as HTMLInputElement));
  // An AbortError only means that the sheet was closed.
  const share = (): unknown =>
    navigator
      .share({ title: 'Tumbledown', url: link })
      .catch(({ name }: Error) => (name === 'AbortError' ? undefined : copy()));
  useEffect(() => {
    if (copiesAtOnce) copy();
  }, []);
  return (
    <div class="invite">
      <div class="row">
        <input ref={field} readOnly value={link} aria-label={label} onFocus={() => field.current?.select()} />
        <TextButton label="Copy link" onClick={copy} />
        {'share' in navigator && <TextButton label="Share" onClick={share} />}
      </div>
      <p class="note" role="status">
        {isCopied === true && <b>Copied. </b>}
        {isCopied === false && <b>Select the link and copy it. </b>}
        {loopbackNote(link) ?? note}
      </p>
    </div>
  );
}
