import { useRef, useState } from 'preact/hooks';

export interface Action {
  readonly isBusy: boolean;
  /** The message of what the last job threw. */
  readonly error?: string;
  /** It does nothing while a job is under way, so a double click counts once. */
  run(job: () => Promise<unknown>): Promise<void>;
}

/** The state of a button that asks the server for something. */
export function useAction(): Action {
  const [status, setStatus] = useState<Omit<Action, 'run'>>({ isBusy: false });
  // State changes only with the next render, which the second click can beat.
  const isRunning = useRef(false);
  async function run(job: () => Promise<unknown>): Promise<void> {
    if (isRunning.current) return;
    isRunning.current = true;
    setStatus({ isBusy: true });
    const error = await job().then(
      () => undefined,
      ({ message }: Error) => message,
    );
    isRunning.current = false;
    setStatus({ isBusy: false, error });
  }
  return { ...status, run };
}
