// Turns a picture into terrain: it shows what will be ground, and lets its owner change that and the size.
import './picture-dialog.css';
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { type Size, solidPixels } from '../../shared/engine/maps/map.ts';
import {
  type AirRule,
  type Colour,
  colourAt,
  colourToHex,
  guessAir,
  type PictureTerrain,
  terrainOf,
} from '../../shared/physics/terrain/picture.ts';
import { TextButton } from './buttons.tsx';
import { Choices, Switch } from './fields.tsx';
import { Dialog } from './layout.tsx';
import { cutOut, encodePng, fittedSize, isWithinLimits, type Picture, pixelsOf } from './picture.ts';

/** The fields of a map. `picture` is a PNG that is transparent exactly where the terrain is air. */
export interface ImportedPicture extends PictureTerrain {
  readonly picture: Uint8Array<ArrayBuffer>;
}

export interface PictureDialogProps {
  /** From `readPicture`. */
  readonly picture: Picture;
  /** In pixels. If it is given, the picture is stretched to it, and no other size is offered. */
  readonly size?: Size;
  onDone(imported: ImportedPicture): void;
  onClose(): void;
}

const MAX_TOLERANCE = 160;

const sizeText = ({ width, height }: Size): string => `${width} × ${height}`;

function colourOfHex(hex: string): Colour {
  const channel = (at: number): number => Number.parseInt(hex.slice(at, at + 2), 16);
  return [channel(1), channel(3), channel(5)];
}

function SizeChoice(props: {
  picture: Picture;
  fitted: Size;
  isScaled: boolean;
  onChange(isScaled: boolean): void;
}): JSX.Element {
  const {
    picture: { image: own, sizeNote: hint },
    fitted,
    isScaled,
    onChange,
  } = props;
  if (!isWithinLimits(own))
    return (
      <p class="note">{`At ${sizeText(own)} it is too large for a map, so it is scaled to ${sizeText(fitted)}.`}</p>
    );
  return (
    <Choices
      label="Size"
      choices={[
        { value: 'scaled', label: `Scale to ${sizeText(fitted)}`, hint },
        { value: 'own', label: `Keep ${sizeText(own)}`, hint },
      ]}
      chosen={isScaled ? 'scaled' : 'own'}
      onChoose={(value) => onChange(value === 'scaled')}
    />
  );
}

function AirFields({
  air,
  onChange,
}: {
  air: AirRule;
  onChange(change: Partial<AirRule>): void;
}): JSX.Element {
  return (
    <>
      <label class="row">
        <span>Air's colour {!air.colour && <small class="note">None: only what is transparent</small>}</span>
        <input
          type="color"
          value={colourToHex(air.colour ?? [255, 255, 255])}
          onChange={({ currentTarget }) => onChange({ colour: colourOfHex(currentTarget.value) })}
        />
      </label>
      <label class="row">
        Similar colours too
        <input
          type="range"
          max={MAX_TOLERANCE}
          step={4}
          value={air.tolerance}
          disabled={!air.colour}
          onInput={({ currentTarget }) => onChange({ tolerance: Number(currentTarget.value) })}
        />
      </label>
      <Switch
        label="Invert"
        note="Swap ground and air"
        isOn={!!air.isInverted}
        onChange={(isInverted) => onChange({ isInverted })}
      />
    </>
  );
}

function groundProblem({ width, height }: Size, { terrain }: PictureTerrain): string | undefined {
  const solid = solidPixels(terrain);
  if (solid > 0 && solid < width * height) return undefined;
  return `This leaves no ${solid === 0 ? 'ground' : 'air'}. Choose another colour, or change how many are similar.`;
}

export function PictureDialog({ picture, size, onDone, onClose }: PictureDialogProps): JSX.Element {
  const { fileName, image } = picture;
  const fitted = size ?? fittedSize(image);
  const [isScaled, setIsScaled] = useState(true);
  const pixels = useMemo(() => pixelsOf(image, (isScaled && fitted) || image), [image, isScaled]);
  const [air, setAir] = useState(() => guessAir(pixels));
  const ground = useMemo(() => terrainOf(pixels, air), [pixels, air]);
  const [status, setStatus] = useState<{ isBusy?: boolean; error?: string }>({});
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    canvas.current?.getContext('2d')?.putImageData(cutOut(pixels, ground), 0, 0);
    setStatus({});
  }, [ground]);
  const problem = groundProblem(pixels, ground);

  function pickColour({ offsetX, offsetY }: MouseEvent): void {
    const { clientWidth, clientHeight } = canvas.current as HTMLCanvasElement;
    const within = (fraction: number, side: number): number =>
      Math.min(Math.floor(fraction * side), side - 1);
    const [x, y] = [
      within(offsetX / clientWidth, pixels.width),
      within(offsetY / clientHeight, pixels.height),
    ];
    const isTransparent = pixels.data[4 * (y * pixels.width + x) + 3] === 0;
    setAir({ ...air, colour: isTransparent ? undefined : colourAt(pixels, x, y) });
  }

  async function finish(): Promise<void> {
    setStatus({ isBusy: true });
    try {
      const png = await encodePng(canvas.current as HTMLCanvasElement);
      // The dialog may have been closed meanwhile.
      if (canvas.current) onDone({ ...ground, picture: png });
    } catch (failure) {
      setStatus({ error: (failure as Error).message });
    }
  }

  return (
    <Dialog title="Ground and air" onClose={onClose}>
      <div class="picture-import">
        <canvas
          ref={canvas}
          width={pixels.width}
          height={pixels.height}
          role="img"
          aria-label={`The ground in ${fileName}`}
          onClick={pickColour}
        />
        <p class="note">The chequered part is air. Click a colour to make it the air.</p>
        <AirFields air={air} onChange={(change) => setAir({ ...air, ...change })} />
        {fitted && !size && (
          <SizeChoice picture={picture} fitted={fitted} isScaled={isScaled} onChange={setIsScaled} />
        )}
        {(problem ?? status.error) && <p role="alert">{problem ?? status.error}</p>}
      </div>
      <div class="actions">
        <TextButton
          class="primary"
          label="Use this ground"
          disabled={!!problem || status.isBusy}
          onClick={finish}
        />
        <TextButton label="Cancel" onClick={onClose} />
      </div>
    </Dialog>
  );
}
