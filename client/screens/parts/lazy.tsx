import type { ComponentType, JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { MessageScreen } from '../room/status.tsx';

/** A page whose code is fetched when it is first shown. */
export function lazyComponent<P extends object>(
  load: () => Promise<ComponentType<P>>,
): (props: P) => JSX.Element | null {
  return (props) => {
    const [{ Page, hasFailed }, setLoaded] = useState<{ Page?: ComponentType<P>; hasFailed?: true }>({});
    useEffect(() => {
      load().then(
        (Page) => setLoaded({ Page }),
        () => setLoaded({ hasFailed: true }),
      );
    }, []);
    if (hasFailed)
      return (
        <MessageScreen
          title="Cannot load"
          text="This page could not be fetched. Check your connection and reload."
        />
      );
    return Page ? <Page {...props} /> : null;
  };
}
