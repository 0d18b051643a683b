import type { Schema } from '../../world/schema.ts';
import { TILE_PIXELS } from '../../world/units.ts';
import type { GameEvent } from '../../world/world.ts';
import {
  type ByteReader,
  type ByteWriter,
  readInt,
  readItem,
  readUint,
  writeInt,
  writeUint,
} from './bytes.ts';

export function writeEvents(
  writer: ByteWriter,
  schema: Schema,
  tick: number,
  events: readonly GameEvent[],
): void {
  writeUint(writer, events.length);
  for (const event of events) {
    const kind = schema.events.findIndex(({ name }) => name === event.name);
    if (kind < 0) throw new Error(`The rules do not list the event "${event.name}".`);
    writeUint(writer, kind);
    writeUint(writer, tick - event.tick);
    for (const value of [
      event.subject,
      event.seat,
      event.x * TILE_PIXELS,
      event.y * TILE_PIXELS,
      event.value,
    ]) {
      writeInt(writer, value);
    }
  }
}

export function readEvents(reader: ByteReader, schema: Schema, tick: number): GameEvent[] {
  const events: GameEvent[] = [];
  for (let left = readUint(reader); left > 0; left--) {
    events.push({
      name: readItem(reader, schema.events).name,
      tick: tick - readUint(reader),
      subject: readInt(reader),
      seat: readInt(reader),
      x: readInt(reader) / TILE_PIXELS,
      y: readInt(reader) / TILE_PIXELS,
      value: readInt(reader),
    });
  }
  return events;
}
