export interface Level {
  readonly name: string;
  /** One line for the player, shown during play. */
  readonly hint: string;
  readonly rules?: 'classic' | 'columns';
  readonly rows: readonly string[];
}

export function levelId({ name }: Level): string {
  return name.toLowerCase().replaceAll(' ', '-');
}
