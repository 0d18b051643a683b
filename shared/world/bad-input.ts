/** A fault in something a person supplied. Its message is one sentence, fit to show to them. */
export class BadInput extends Error {}
