import { useEffect } from 'preact/hooks';

/** Keeps the screen awake where the browser allows it, which needs HTTPS or localhost. */
export function useWakeLock(): void {
  useEffect(() => {
    let lock: Promise<WakeLockSentinel | undefined> | undefined;
    const release = (): unknown => lock?.then((held) => held?.release());
    // A lock is lost whenever the page is hidden. A refusal, as on a low battery, only lets the screen dim.
    const request = (): void => {
      release();
      lock = document.hidden ? undefined : navigator.wakeLock?.request('screen').catch(() => undefined);
    };
    request();
    document.addEventListener('visibilitychange', request);
    return () => {
      document.removeEventListener('visibilitychange', request);
      release();
    };
  }, []);
}
