// Decodes, scales and encodes a picture that is to become terrain. This is done once, by whoever brings the picture:
// a match collides with the mask that was stored, and never with a canvas.
import { MAX_FILE_BYTES, MAX_PICTURE_BYTES, MIB, type Size } from '../../shared/engine/maps/map.ts';
import { sizeProblem } from '../../shared/engine/maps/validate.ts';
import { maskBit, maskIndex } from '../../shared/physics/terrain/mask.ts';
import { hasTransparency, type PictureTerrain, tilesOf } from '../../shared/physics/terrain/picture.ts';

export interface Picture {
  readonly fileName: string;
  readonly image: ImageBitmap;
  /** Whether it is a PNG with transparency and within the limits, which needs no conversion. */
  readonly isReady: boolean;
  /** Says that it is far too large or small, if it is. */
  readonly sizeNote?: string;
}

/** An area that suits a match, in pixels. */
const USUAL_AREA = 1280 * 720;
/** A picture is far too large or small if its sides are further than this factor from the usual. */
const USUAL_RANGE = 2.2;
const MAX_FITTED_SIDE = 4096;

export const isWithinLimits = (size: Size): boolean => !sizeProblem(tilesOf(size), true);

/** Returns a size that suits a match, or undefined if the picture's own will do. */
export function fittedSize({ width, height }: Size): Size | undefined {
  const scale = Math.min(Math.sqrt(USUAL_AREA / (width * height)), MAX_FITTED_SIDE / Math.max(width, height));
  if (scale > 1 / USUAL_RANGE && scale < USUAL_RANGE) return undefined;
  return { width: Math.max(1, Math.round(width * scale)), height: Math.max(1, Math.round(height * scale)) };
}

function createCanvas({ width, height }: Size): CanvasRenderingContext2D {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  return canvas.getContext('2d', { willReadFrequently: true }) as CanvasRenderingContext2D;
}

export function pixelsOf(image: ImageBitmap, size: Size): ImageData {
  const ctx = createCanvas(size);
  // Smoothing an enlarged picture would put a halo of ground around every edge.
  ctx.imageSmoothingEnabled = size.width < image.width;
  ctx.imageSmoothingQuality = 'high';
  ctx.drawImage(image, 0, 0, size.width, size.height);
  return ctx.getImageData(0, 0, size.width, size.height);
}

/** Returns undefined for a file that is no picture, or a damaged PNG. The server can say more of those. */
export async function readPicture(file: File): Promise<Picture | undefined> {
  if (file.size > MAX_FILE_BYTES) return undefined;
  const image = await createImageBitmap(file).catch(() => undefined);
  if (!image) {
    if (!file.type.startsWith('image/') || file.type === 'image/png') return undefined;
    throw new Error('This browser cannot read the picture. Use a whole PNG, JPEG, WebP, GIF or BMP.');
  }
  const isPng = (await file.slice(1, 4).text()) === 'PNG' && file.size <= MAX_PICTURE_BYTES;
  const isReady = isPng && isWithinLimits(image) && hasTransparency(pixelsOf(image, image));
  const fitted = fittedSize(image);
  const sizeNote =
    fitted &&
    `The picture is very ${fitted.width < image.width ? 'large' : 'small'} for a match, and can be scaled.`;
  return { fileName: file.name, image, isReady, sizeNote };
}

/** Returns a copy in which exactly the air is transparent. */
export function cutOut({ width, height, data }: ImageData, ground: PictureTerrain): ImageData {
  const cut = new ImageData(data.slice(), width, height);
  for (let y = 0, alpha = 3; y < height; y++) {
    for (let x = 0; x < width; x++, alpha += 4)
      cut.data[alpha] = ground.terrain[maskIndex(ground.width, x, y)] & maskBit(x) ? data[alpha] || 255 : 0;
  }
  return cut;
}

export async function encodePng(canvas: HTMLCanvasElement): Promise<Uint8Array<ArrayBuffer>> {
  const png = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
  if (!png) throw new Error('This browser cannot make a picture of this size. Scale it down.');
  if (png.size > MAX_PICTURE_BYTES)
    throw new Error(`As a PNG it is larger than the limit of ${MAX_PICTURE_BYTES / MIB} MiB. Scale it down.`);
  return new Uint8Array(await png.arrayBuffer());
}
