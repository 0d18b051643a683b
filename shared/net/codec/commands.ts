import type { Command } from '../../world/input.ts';
import { MAX_SEATS } from '../../world/seats.ts';
import {
  type ByteReader,
  type ByteWriter,
  Malformed,
  readInt,
  readItem,
  readUint,
  writeInt,
  writeUint,
} from './bytes.ts';

const TYPES = ['input', 'join', 'leave'] as const;

/** One tick's commands. */
export function writeCommands(writer: ByteWriter, commands: readonly Command[]): void {
  writeUint(writer, commands.length);
  for (const command of commands) {
    writeUint(writer, TYPES.indexOf(command.type));
    writeUint(writer, command.seat);
    if (command.type !== 'input') continue;
    writeUint(writer, command.input.buttons);
    writeInt(writer, command.input.aimX);
    writeInt(writer, command.input.aimY);
  }
}

export function readCommands(reader: ByteReader): Command[] {
  const commands: Command[] = [];
  for (let left = readUint(reader); left > 0; left--) {
    const [type, seat] = [readItem(reader, TYPES), readUint(reader)];
    if (seat >= MAX_SEATS) throw new Malformed(`A command is for seat ${seat}, which no match has.`);
    if (type !== 'input') commands.push({ type, seat });
    else
      commands.push({
        type,
        seat,
        input: { buttons: readUint(reader), aimX: readInt(reader), aimY: readInt(reader) },
      });
  }
  return commands;
}
