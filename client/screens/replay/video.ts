// Plays a clip on a canvas of a fixed size, and records that as a video file. MediaRecorder works only in real time,
// but unlike WebCodecs it needs no secure context.
import { clamp } from '../../../shared/engine/math/scalar.ts';
import type { Replay } from '../../../shared/engine/replay/format.ts';
import { TICK_MS, TICKS_PER_SECOND } from '../../../shared/engine/world/units.ts';
import { captureSounds } from '../../audio/sound.ts';
import { COLOURS, FONT } from '../../render/palette.ts';
import type { View } from '../../render/view.ts';
import { setScreenTransform } from '../../render/viewport.ts';
import { type Clip, durationTicks } from './clip.ts';
import { createReplayControls, type ReplayControls } from './controls.ts';

/** The video has 960 by 540 pixels. */
const PICTURE_SIZE = { width: 800, height: 450, pixelRatio: 1.2 };
const FRAMES_PER_SECOND = 30;
/** The longest clip then stays under the 10 MB that some chats allow. */
const VIDEO_BITS_PER_SECOND = 2_200_000;
const CAPTION_PIXELS = 14;

interface VideoFormat {
  readonly extension: 'mp4' | 'webm';
  readonly withSound: string;
  readonly silent: string;
}

/** More chats and phones play MP4, but only with these codecs, which not every browser can write. */
const FORMATS: readonly VideoFormat[] = [
  { extension: 'mp4', withSound: 'video/mp4;codecs=avc1,mp4a.40.2', silent: 'video/mp4;codecs=avc1' },
  { extension: 'webm', withSound: 'video/webm;codecs=vp8,opus', silent: 'video/webm;codecs=vp8' },
];

/** Returns nothing in a browser that cannot record a canvas. */
export function videoFormat(): VideoFormat | undefined {
  if (!('MediaRecorder' in globalThis && 'captureStream' in HTMLCanvasElement.prototype)) return undefined;
  return FORMATS.find(({ withSound }) => MediaRecorder.isTypeSupported(withSound));
}

export interface ClipPlayer {
  readonly controls: ReplayControls;
  clip: Clip;
  /** By the viewport's clock. It is absent while the player waits on the clip's first picture. */
  startedAt?: number;
}

export function createClipPlayer(
  canvas: HTMLCanvasElement,
  replay: Replay,
  view: View,
  clip: Clip,
): ClipPlayer {
  const controls = createReplayControls(canvas, replay, view);
  controls.renderer.viewport.fixedSize = PICTURE_SIZE;
  controls.isMuted = true;
  return { controls, clip };
}

function rewind(player: ClipPlayer): void {
  player.controls.seek(player.clip.from);
  player.controls.isPlaying = false;
  player.startedAt = undefined;
}

function play(player: ClipPlayer): void {
  player.controls.isPlaying = true;
  player.startedAt = player.controls.renderer.viewport.seconds;
}

export function playFromStart(player: ClipPlayer): void {
  rewind(player);
  play(player);
}

/** The fraction of the clip that has been played. */
export function progressOf({ controls: { renderer, replay }, clip, startedAt }: ClipPlayer): number {
  const { seconds } = renderer.viewport;
  return clamp(((seconds - (startedAt ?? seconds)) * TICKS_PER_SECOND) / durationTicks(replay, clip), 0, 1);
}

/** The top bar is no part of the canvas, so a caption says what the video shows. */
export function drawClip({ controls, clip }: ClipPlayer, nowMs: number): void {
  const { viewport } = controls.renderer;
  const { ctx } = viewport;
  controls.freeCamera.followed = clip.followed;
  controls.draw(nowMs);
  const caption = [`Tumbledown · ${controls.replay.map.name}`, 10, viewport.height - 10] as const;
  ctx.save();
  setScreenTransform(viewport);
  ctx.font = `600 ${CAPTION_PIXELS}px ${FONT}`;
  Object.assign(ctx, { textAlign: 'left', textBaseline: 'alphabetic', lineJoin: 'round', lineWidth: 4 });
  Object.assign(ctx, { strokeStyle: COLOURS.ink, fillStyle: COLOURS.paper, globalAlpha: 1 });
  ctx.strokeText(...caption);
  ctx.fillText(...caption);
  ctx.restore();
}

export interface VideoCapture {
  /** Resolves to the file after `finish`, and to nothing after `cancel`. */
  readonly file: Promise<Blob | undefined>;
  finish(): void;
  cancel(): void;
}

/** Firefox and older versions of Chrome leave the duration out of a WebM file, and then players cannot seek in it. */
async function withDuration(file: Blob, milliseconds: number): Promise<Blob> {
  const { fixWebmDuration } = await import('@fix-webm-duration/fix');
  return fixWebmDuration(file, milliseconds, { logger: false });
}

/** The caller goes on drawing the clip, and calls `finish` once it has been played. */
export function startRecording(player: ClipPlayer, format: VideoFormat): VideoCapture {
  const { controls, clip } = player;
  const listening = new AbortController();
  const { signal } = listening;
  const stream = controls.renderer.viewport.ctx.canvas.captureStream(FRAMES_PER_SECOND);
  const sound = captureSounds(signal);
  if (sound) stream.addTrack(sound);
  const recorder = new MediaRecorder(stream, {
    mimeType: sound ? format.withSound : format.silent,
    videoBitsPerSecond: VIDEO_BITS_PER_SECOND,
  });
  const parts: Blob[] = [];
  let isWanted = true;
  const stopped = new Promise((resolve, reject) => {
    recorder.ondataavailable = ({ data }) => parts.push(data);
    recorder.onstop = resolve;
    recorder.onerror = () => reject(new Error('The browser stopped recording.'));
  });
  const stop = (): void => {
    listening.abort();
    controls.isMuted = true;
    if (recorder.state !== 'inactive') recorder.stop();
    for (const track of stream.getTracks()) track.stop();
  };
  const collect = async (): Promise<Blob | undefined> => {
    await stopped.finally(stop);
    if (!isWanted) return undefined;
    const file = new Blob(parts, { type: `video/${format.extension}` });
    if (file.size === 0) throw new Error('The browser recorded nothing.');
    return format.extension === 'webm'
      ? withDuration(file, durationTicks(controls.replay, clip) * TICK_MS)
      : file;
  };

  // An encoder takes a moment to start, in which the clip would lose its beginning.
  recorder.addEventListener('start', () => play(player), { signal });
  // A hidden page is not drawn.
  document.addEventListener('visibilitychange', () => recorder[document.hidden ? 'pause' : 'resume'](), {
    signal,
  });
  rewind(player);
  drawClip(player, performance.now());
  controls.isMuted = false;
  recorder.start();
  return {
    file: collect(),
    finish: stop,
    cancel() {
      isWanted = false;
      stop();
    },
  };
}
