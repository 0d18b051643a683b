// Each function fills or strokes one shape, in the canvas's current units, and leaves its colour and width set.

import { TAU } from '../../shared/engine/math/scalar.ts';
import { inflate, type Rect, type Vec2, ZERO } from '../../shared/engine/math/vec2.ts';
import { COLOURS } from './palette.ts';

export type Canvas2D = CanvasRenderingContext2D;

export function squareAround({ x, y }: Vec2, side: number): Rect {
  return inflate({ x, y, width: 0, height: 0 }, side / 2);
}

function fill(ctx: Canvas2D, colour: string): void {
  ctx.fillStyle = colour;
  ctx.fill();
}

/** Strokes the current path. */
export function stroke(ctx: Canvas2D, colour: string, width: number): void {
  ctx.strokeStyle = colour;
  ctx.lineWidth = width;
  ctx.stroke();
}

export function fillRect(ctx: Canvas2D, colour: string, { x, y, width, height }: Rect): void {
  ctx.fillStyle = colour;
  ctx.fillRect(x, y, width, height);
}

export function fillRounded(ctx: Canvas2D, colour: string, rect: Rect, radii: number | number[]): void {
  ctx.beginPath();
  ctx.roundRect(rect.x, rect.y, rect.width, rect.height, radii);
  fill(ctx, colour);
}

export function strokeRounded(
  ctx: Canvas2D,
  colour: string,
  width: number,
  rect: Rect,
  radius: number,
): void {
  ctx.beginPath();
  ctx.roundRect(rect.x, rect.y, rect.width, rect.height, radius);
  stroke(ctx, colour, width);
}

/** A rounded border of this thickness round an area, with a drop shadow. */
export function fillBorder(
  ctx: Canvas2D,
  colour: string,
  area: Rect,
  thickness: number,
  radius: number,
): void {
  const outer = inflate(area, thickness);
  fillRounded(ctx, COLOURS.shadow, { ...outer, y: outer.y + thickness }, radius);
  fillRounded(ctx, colour, outer, radius);
}

export function fillEllipse(ctx: Canvas2D, colour: string, at: Vec2, rx: number, ry = rx, angle = 0): void {
  ctx.beginPath();
  ctx.ellipse(at.x, at.y, rx, ry, angle, 0, TAU);
  fill(ctx, colour);
}

/** Without `arc`, which holds the angles at its start and end, it is a whole circle. */
export function strokeArc(
  ctx: Canvas2D,
  colour: string,
  width: number,
  at: Vec2,
  radius: number,
  arc = [0, TAU],
): void {
  ctx.beginPath();
  ctx.arc(at.x, at.y, radius, arc[0], arc[1]);
  stroke(ctx, colour, width);
}

/** Begins a new path through the points, which are relative to `origin`. */
export function tracePoints(ctx: Canvas2D, points: readonly Vec2[], origin = ZERO): void {
  ctx.beginPath();
  for (const { x, y } of points) ctx.lineTo(origin.x + x, origin.y + y);
}

export function fillPolygon(ctx: Canvas2D, colour: string, points: readonly Vec2[], origin = ZERO): void {
  tracePoints(ctx, points, origin);
  fill(ctx, colour);
}

export function strokeLine(ctx: Canvas2D, colour: string, width: number, points: readonly Vec2[]): void {
  tracePoints(ctx, points);
  stroke(ctx, colour, width);
}

/** A string is SVG path data. */
export function fillPath(ctx: Canvas2D, colour: string, path: Path2D | string): void {
  ctx.fillStyle = colour;
  ctx.fill(typeof path === 'string' ? new Path2D(path) : path);
}

export function strokePath(ctx: Canvas2D, colour: string, width: number, path: Path2D | string): void {
  ctx.strokeStyle = colour;
  ctx.lineWidth = width;
  ctx.stroke(typeof path === 'string' ? new Path2D(path) : path);
}
