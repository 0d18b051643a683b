// A stay in one room, from knocking to goodbye.
import type { JSX } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import type { ModeInfo } from '../../../shared/modes/catalogue.ts';
import { setInput } from '../../../shared/net/session.ts';
import { NOBODY } from '../../../shared/world/events.ts';
import { inspected } from '../../inspect.ts';
import { rememberMap } from '../../net/known-maps.ts';
import { ticketFor } from '../../net/tickets.ts';
import { openVisit, takeFrame, type Visit } from '../../net/visit.ts';
import { settings } from '../../settings.ts';
import { Dialog } from '../parts/dialog.tsx';
import { useRedraw, useWindowEvent } from '../parts/hooks.ts';
import { IconButton } from '../parts/icon.tsx';
import { Play } from '../play/play.tsx';
import type { Feed, Rig } from '../play/rig.ts';
import { PlayChat } from './chat.tsx';
import { InviteLink, invitationTo, QrCode } from './invite.tsx';
import { Lobby } from './lobby.tsx';
import { Menu } from './menu.tsx';
import { Network } from './network.tsx';
import { Results } from './results.tsx';
import { Blocked, Farewell, Toast } from './status.tsx';
import { forgetPlace, type Stay, stayOf } from './stay.ts';

type Overlay = 'menu' | 'invite' | 'chat' | null;

interface InsideProps {
  readonly stay: Stay;
  readonly rig: Rig;
  readonly overlay: Overlay;
  setOverlay(overlay: Overlay): void;
}

function Inside({ stay, rig, overlay, setOverlay }: InsideProps): JSX.Element {
  const { visit, room, me, send } = stay;
  const isRunning = room.phase === 'countdown' || room.phase === 'play';
  const close = (): void => setOverlay(null);
  useEffect(() => {
    const isUploaded = stay.mode?.maps.every(({ id }) => id !== room.map.id);
    if (isRunning && isUploaded) rememberMap({ ...room.map, mode: room.mode });
  }, [isRunning, room.map.id, stay.mode]);
  useEffect(() => {
    if (overlay === 'chat' && !isRunning) close();
  });
  useWindowEvent('keydown', (event: KeyboardEvent) => {
    if (document.querySelector('dialog[open]') || event.repeat || event.isComposing) return;
    if (event.code === 'Escape') setOverlay(overlay ? null : 'menu');
    else if (event.key === 'Enter' && isRunning && event.target === document.body) setOverlay('chat');
    else return;
    event.preventDefault();
  });
  return (
    <>
      {room.phase === 'lobby' && !ticketFor(room.code).startsAtOnce && (
        <Lobby stay={stay} open={setOverlay} />
      )}
      {room.phase === 'results' && room.result && (
        <Results stay={stay} result={room.result} projector={rig.projector} />
      )}
      {isRunning && <PlayChat visit={visit} isOpen={overlay === 'chat'} onDone={close} />}
      {isRunning && settings().showsNetwork && <Network session={visit.session} />}
      {isRunning && me?.seat === NOBODY && (
        <div class="hints">
          <button type="button" onClick={() => send({ type: 'sit' })}>
            Take a seat
          </button>
        </div>
      )}
      {overlay === 'menu' && <Menu stay={stay} rig={rig} onClose={close} />}
      {overlay === 'invite' && (
        <Dialog title="Invite a friend" onClose={close}>
          <QrCode text={invitationTo(room.code)} />
          <InviteLink link={invitationTo(room.code)} copiesAtOnce />
        </Dialog>
      )}
    </>
  );
}

const feedOf = ({ session }: Visit): Feed => ({
  takeFrame: () => (session.status === 'ended' ? null : takeFrame(session)),
  setInput: (input) => setInput(session, input),
});

export function Room({ code, modes }: { code: string; modes: readonly ModeInfo[] }): JSX.Element {
  const redraw = useRedraw();
  const [visit, setVisit] = useState(() => openVisit(code, redraw));
  const [overlay, setOverlay] = useState<Overlay>(null);
  const feed = useMemo(() => feedOf(visit), [visit]);
  useEffect(() => {
    inspected.session = visit.session;
    return visit.close;
  }, [visit]);

  const { status, goodbye } = visit.session;
  const stay = stayOf(visit, modes);
  const rejoin = (): void => {
    if (goodbye?.reason === 'unknown-token') forgetPlace(code);
    setVisit(openVisit(code, redraw));
  };
  const tools = (
    <>
      <IconButton icon="invite" label="Invite a friend" onClick={() => setOverlay('invite')} />
      <IconButton icon="chat" label="Chat" onClick={() => setOverlay('chat')} />
      <IconButton icon="menu" label="Menu" onClick={() => setOverlay('menu')} />
    </>
  );
  const over = (rig: Rig): JSX.Element | null => {
    if (status === 'ended') return goodbye && <Farewell goodbye={goodbye} onRejoin={rejoin} />;
    if (status === 'blocked') return <Blocked />;
    return (
      <>
        {stay && <Inside stay={stay} rig={rig} overlay={overlay} setOverlay={setOverlay} />}
        <Toast visit={visit} />
      </>
    );
  };
  return (
    <Play feed={feed} goal={stay?.mode?.blurb} tools={tools}>
      {over}
    </Play>
  );
}
