// The page `#lesson/MODE`, which plays a mode's lesson and leads on to a match.
import './lesson.css';
import type { JSX } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { describeMode } from '../../../shared/engine/mode/mode.ts';
import { playUiSound, UI_SOUNDS } from '../../audio/sound.ts';
import { isDialogOpen } from '../../input/keyboard.ts';
import { loadView } from '../../modes/index.ts';
import { type Lesson, type LessonRun, startLesson } from '../../render/lesson.ts';
import { drawGoal } from '../../render/markers.ts';
import type { ActiveScene } from '../../render/renderer.ts';
import { markLessonSeen } from '../../storage/lessons.ts';
import { IconButton, TextButton, TextLink } from '../../ui/buttons.tsx';
import { Keys } from '../../ui/fields.tsx';
import { useWindowEvent } from '../../ui/hooks.ts';
import { inspected } from '../../ui/inspect.ts';
import { Dialog, MessageScreen, Toast } from '../../ui/layout.tsx';
import { SettingsForm } from '../../ui/settings-form.tsx';
import { playAtOnce } from '../home/start.ts';
import type { FrameSource, GameLoop } from '../play/game-loop.ts';
import { keyNames } from '../play/hints.tsx';
import { Play } from '../play/play.tsx';

function StepLine({
  run,
  loop,
  active,
}: {
  run: LessonRun;
  loop: GameLoop;
  active: ActiveScene;
}): JSX.Element {
  const { lesson, index, ending } = run;
  const { text, controls = [] } = lesson.steps[index];
  const { world } = active.frame;
  const { kind } = loop.devices;
  const named = active.view.controls(world).filter(({ label }) => controls.includes(label));
  const isDone = !!ending && !ending.failure;
  useEffect(() => {
    if (isDone) playUiSound(UI_SOUNDS.go);
  }, [isDone]);
  return (
    <p class={`chip step${isDone ? ' done' : ending ? ' urgent' : ''}`} role="status">
      <small>{isDone ? '✓' : `${index + 1}/${lesson.steps.length}`}</small>
      {!ending?.failure && <Keys names={named.flatMap((control) => keyNames(control, loop.devices))} />}
      <span>{ending?.failure ?? (typeof text === 'string' ? text : text(world, kind))}</span>
    </p>
  );
}

function frameSourceOf(run: LessonRun): FrameSource {
  return {
    setInput: run.setInput,
    advance(nowMs) {
      run.isPaused = isDialogOpen();
      return run.advance(nowMs);
    },
    drawOver(viewport, { world }) {
      const goal = !run.ending && run.lesson.steps[run.index].goal?.(world);
      if (goal) drawGoal(viewport, goal, goal.radius);
    },
  };
}

function LessonPlay({ lesson, room }: { lesson: Lesson; room?: string }): JSX.Element {
  const { mode } = lesson;
  const run = useMemo(() => startLesson(lesson), [lesson]);
  const source = useMemo(() => frameSourceOf(run), [run]);
  const [showsMenu, setShowsMenu] = useState(false);
  const [failure, setFailure] = useState<string>();
  const isLeaving = useRef(false);
  inspected.lesson = run;
  useWindowEvent('keydown', (event: KeyboardEvent) => {
    if (event.code !== 'Escape' || event.repeat || isDialogOpen()) return;
    event.preventDefault();
    setShowsMenu(true);
  });
  const goOn = async (): Promise<void> => {
    if (isLeaving.current) return;
    isLeaving.current = true;
    markLessonSeen(mode.rules.name);
    try {
      // Without `replace`, the browser's Back button would lead to the lesson again.
      location.replace(room ? `#${room}` : await playAtOnce(describeMode(mode)));
    } catch (fault) {
      isLeaving.current = false;
      setFailure((fault as Error).message);
    }
  };
  const closeMenu = (): void => setShowsMenu(false);
  const restartStep = (): void => {
    run.restartStep();
    closeMenu();
  };
  const leave = (): void => {
    markLessonSeen(mode.rules.name);
    location.replace(`#${room ?? ''}`);
  };

  const renderBar = (loop: GameLoop, active: ActiveScene): JSX.Element => (
    <div class="top-bar lesson-bar">
      <div class="hud">
        {lesson.steps[run.index].showsHud && active.view.Hud && <active.view.Hud frame={active.frame} />}
      </div>
      <StepLine {...{ run, loop, active }} />
      <div class="tools">
        <TextButton label="Skip lesson" onClick={goOn} />
        <IconButton icon="menu" label="Menu" onClick={() => setShowsMenu(true)} />
      </div>
    </div>
  );
  const renderDialog = (): JSX.Element | false =>
    run.isFinished ? (
      <Dialog key="end" title="You are ready!" onClose={leave}>
        <p>{mode.blurb}</p>
        <TextButton
          class="primary large"
          icon="play"
          label={room ? 'Back to the room' : 'Play'}
          onClick={goOn}
        />
        {failure && <p role="alert">{failure}</p>}
      </Dialog>
    ) : showsMenu ? (
      <Dialog title={`${mode.title}: lesson`} onClose={closeMenu}>
        <div class="actions tight">
          <TextButton class="primary" label="Play on" onClick={closeMenu} />
          <TextButton label="Retry step" onClick={restartStep} />
          <TextButton label="Skip" onClick={() => goOn().then(closeMenu)} />
          <TextLink label="Leave" href={`#${room ?? ''}`} />
        </div>
        <SettingsForm />
      </Dialog>
    ) : (
      <Toast text={failure} />
    );
  return (
    <Play source={source} renderBar={renderBar}>
      {renderDialog}
    </Play>
  );
}

async function loadLesson(mode: string): Promise<Lesson> {
  const { lesson } = await loadView(mode);
  if (!lesson) throw new Error(`The mode "${mode}" has no lesson.`);
  return (await lesson()).LESSON;
}

/** With the code of a `room`, it leads back there and not to a new match. */
export function LessonPage({ mode, room }: { mode: string; room?: string }): JSX.Element | null {
  const [{ lesson, error }, setLoaded] = useState<{ lesson?: Lesson; error?: string }>({});
  useEffect(() => {
    loadLesson(mode).then(
      (lesson) => setLoaded({ lesson }),
      ({ message }: Error) => setLoaded({ error: message }),
    );
  }, []);
  if (error) return <MessageScreen title="Cannot open this lesson" text={error} />;
  return lesson ? <LessonPlay lesson={lesson} room={room} /> : null;
}
