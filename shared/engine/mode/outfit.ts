// The hat and colour that a player has chosen. They go with a name, and are never part of a world.
export interface Outfit {
  readonly hat: string;
  readonly colour: string;
}
