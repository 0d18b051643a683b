/** A fault in something a person supplied. Its message is one sentence, fit to show to them. */
export class BadInput extends Error {
  /** An error that crosses from another thread keeps its name, but not its class. */
  override readonly name = 'BadInput';
}
