// What can be done with the guest: carrying it to another browser, taking one in, and erasing it from the server.
import type { JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { eraseGuest } from '../../net/best-times.ts';
import { guestSecret } from '../../net/tokens.ts';
import { TextButton } from '../../ui/buttons.tsx';
import { useWindowEvent } from '../../ui/hooks.ts';
import { Dialog, type Question, QuestionDialog } from '../../ui/layout.tsx';
import { InviteLink, loopbackNote, QrCode } from '../room/invite.tsx';
import { adoptProfile, keyOf, ownProfile, type Profile, readKey } from './key.ts';

const KEY_WARNING =
  'This link is a key. Whoever has it can play as you, and see or erase your records. Show it to nobody.';

const ERASING = {
  title: 'Erase your data?',
  text:
    'The server forgets your matches, best times, ranks, streak, likes, reports and listed maps, and you leave any room that you are in. ' +
    'Your name stays in matches that you played with others, and your maps keep their links. ' +
    'This browser keeps your name, hat and cleared levels. Erasing cannot be undone.',
  action: 'Erase',
} satisfies Partial<Question>;

const ownLink = (): string => new URL(`#profile/${keyOf(ownProfile())}`, location.href).href;

function KeyDialog({ onClose }: { onClose(): void }): JSX.Element {
  const [isShown, setShown] = useState(false);
  const link = ownLink();
  return (
    <Dialog title="Use another browser" onClose={onClose}>
      <p class="key-warning">{KEY_WARNING}</p>
      {isShown ? (
        <div class="profile-key">
          {!loopbackNote(link) && <QrCode text={link} />}
          <InviteLink
            link={link}
            label="Private link"
            note="Open it in the other browser. It brings your name, hat, records and progress, but not your ghosts, drafts or settings."
          />
        </div>
      ) : (
        <TextButton class="primary" label="Show the link" onClick={() => setShown(true)} />
      )}
    </Dialog>
  );
}

function OfferDialog(props: { profile: Profile; onYes(): void; onNo(): void }): JSX.Element {
  const { profile, onYes, onNo } = props;
  return (
    <Dialog title="Use this profile here?" onClose={onNo}>
      <p>
        This link holds the profile of <bdi>{profile.name || 'Gnome'}</bdi>. Use it only if you made the link
        yourself, since its maker can see and erase whatever you then play.
      </p>
      <p>Its name and hat replace this browser’s. Cleared levels from both are kept.</p>
      {profile.guest !== guestSecret() && (
        <>
          <p class="key-warning">
            The records, ranks and listed maps that this browser has now will be out of reach, unless you keep
            this link back to them.
          </p>
          <InviteLink link={ownLink()} label="Link back to the present profile" note="It is a key too." />
        </>
      )}
      <div class="actions">
        <TextButton class="primary" label="Cancel" onClick={onNo} />
        <TextButton label="Use this profile" onClick={onYes} />
      </div>
    </Dialog>
  );
}

/** Takes a key out of the address as soon as it is there, so that it is not bookmarked or passed on. */
function useKeyInAddress(onKey: (key: string) => void): void {
  const take = (): void => {
    const key = /^#profile\/([\w-]*)/.exec(location.hash)?.[1];
    if (key === undefined) return;
    history.replaceState(null, '', '#profile');
    onKey(key);
  };
  useLayoutEffect(take, []);
  useWindowEvent('hashchange', take);
}

/** `onChange` is called once the server has other records for this browser than it had. */
export function GuestActions({ onChange }: { onChange(): void }): JSX.Element {
  const [dialog, setDialog] = useState<'key' | 'erase' | Profile>();
  const [outcome, setOutcome] = useState<{ title: string; text: string }>();
  const [isErasing, setErasing] = useState(false);
  const close = (): void => setDialog(undefined);
  useKeyInAddress((key) => {
    const profile = readKey(key);
    setDialog(profile);
    setOutcome(
      profile
        ? undefined
        : { title: 'Cannot use this link', text: 'It is cut short or damaged. Copy the whole link again.' },
    );
  });

  function adopt(profile: Profile): void {
    adoptProfile(profile);
    close();
    onChange();
  }

  async function erase(): Promise<void> {
    setErasing(true);
    try {
      await eraseGuest();
      setOutcome({
        title: 'Erased',
        text: 'The server has erased your data. Your name, hat and cleared levels are only in this browser, and stay.',
      });
    } catch (error) {
      setOutcome({ title: 'Not erased', text: (error as Error).message });
    }
    setErasing(false);
    onChange();
  }

  return (
    <>
      <div class="actions">
        <TextButton label="Use another browser" onClick={() => setDialog('key')} />
        <TextButton
          label={isErasing ? 'Erasing…' : 'Erase my data'}
          disabled={isErasing}
          onClick={() => setDialog('erase')}
        />
      </div>
      {dialog === 'key' && <KeyDialog onClose={close} />}
      {dialog === 'erase' && (
        <QuestionDialog question={{ ...ERASING, onYes: erase }} onNo={close} onAnswered={close} />
      )}
      {typeof dialog === 'object' && (
        <OfferDialog profile={dialog} onYes={() => adopt(dialog)} onNo={close} />
      )}
      {outcome && (
        <Dialog title={outcome.title} onClose={() => setOutcome(undefined)}>
          <p role="alert">{outcome.text}</p>
        </Dialog>
      )}
    </>
  );
}
