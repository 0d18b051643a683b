// Takes whole binary messages straight from a socket's bytes, and leaves everything else to `ws`. Through a stream
// and `ws`, each small message would cost several allocations, and more CPU than the system call that read it.

/** RFC 6455, section 5.2. A server's frames have no mask. */
const FINAL_BINARY = 0x82;
const LENGTH_IN_2_BYTES = 126;
const LENGTH_IN_8_BYTES = 127;
const END_OF_HEADERS = '\r\n\r\n';
const NOTHING: Buffer = Buffer.alloc(0);

interface FrameHandlers {
  /** The bytes are valid only during the call. */
  message(bytes: Buffer): void;
  /** Gets the answer to the handshake, and each frame that is not a whole binary message. */
  other(bytes: Buffer): void;
}

export interface FrameReader {
  /** Takes the first `length` bytes. The buffer may be used again afterwards. */
  read(buffer: Buffer, length: number): void;
  /** Call it once the handshake has succeeded. Frames that came with its answer have waited for this. */
  open(): void;
}

function payloadLengthAt(bytes: Buffer, at: number, headerLength: number): number {
  if (headerLength === 2) return bytes[at + 1];
  return headerLength === 4 ? bytes.readUInt16BE(at + 2) : Number(bytes.readBigUInt64BE(at + 2));
}

/** Returns where the first frame that is not yet whole begins. */
function readFrames(bytes: Buffer, end: number, handlers: FrameHandlers): number {
  let at = 0;
  while (at + 2 <= end) {
    const code = bytes[at + 1];
    const headerLength = code === LENGTH_IN_2_BYTES ? 4 : code === LENGTH_IN_8_BYTES ? 10 : 2;
    if (at + headerLength > end) break;
    const next = at + headerLength + payloadLengthAt(bytes, at, headerLength);
    if (next > end) break;
    const isPlain = bytes[at] === FINAL_BINARY && code <= LENGTH_IN_8_BYTES;
    if (isPlain) handlers.message(bytes.subarray(at + headerLength, next));
    else handlers.other(Buffer.from(bytes.subarray(at, next)));
    at = next;
  }
  return at;
}

export function createFrameReader(handlers: FrameHandlers): FrameReader {
  let state: 'handshake' | 'answered' | 'open' = 'handshake';
  let rest = NOTHING;

  function passAnswer(): void {
    const found = rest.indexOf(END_OF_HEADERS);
    if (found < 0) return;
    const answer = rest.subarray(0, found + END_OF_HEADERS.length);
    rest = rest.subarray(answer.length);
    state = 'answered';
    handlers.other(answer);
  }

  function takeFrames(bytes: Buffer, end: number): void {
    const at = readFrames(bytes, end, handlers);
    rest = at < end ? Buffer.from(bytes.subarray(at, end)) : NOTHING;
  }

  return {
    read(buffer, length) {
      if (state === 'open' && rest === NOTHING) return takeFrames(buffer, length);
      rest = Buffer.concat([rest, buffer.subarray(0, length)]);
      if (state === 'open') takeFrames(rest, rest.length);
      else if (state === 'handshake') passAnswer();
    },
    open() {
      state = 'open';
      takeFrames(rest, rest.length);
    },
  };
}
