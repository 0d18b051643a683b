import type { LegendEntry } from '../../maps/map.ts';
import { Tile } from '../../world/tiles.ts';

/** The characters of Heartlight's level files. */
export const LEGEND: readonly LegendEntry[] = [
  { char: ' ', label: 'Empty', tile: Tile.Empty },
  { char: '.', label: 'Grass', tile: Tile.Grass },
  { char: '#', label: 'Brick', tile: Tile.Brick },
  { char: '=', label: 'Plasma', tile: Tile.Plasma },
  { char: '%', label: 'Metal', tile: Tile.Metal },
  { char: '@', label: 'Rock', tile: Tile.Rock },
  { char: '$', label: 'Heart', tile: Tile.Heart },
  { char: '&', label: 'Bomb', tile: Tile.Bomb },
  { char: '0', label: 'Balloon', tile: Tile.Balloon },
  { char: '<', label: 'Tunnel to the left', tile: Tile.TunnelLeft },
  { char: '>', label: 'Tunnel to the right', tile: Tile.TunnelRight },
  { char: '!', label: 'Door', tile: Tile.Door },
  { char: '*', label: 'Start', tile: Tile.Hero },
];

/** A board in play may also hold blasts. */
export const PLAY_LEGEND: readonly LegendEntry[] = [
  ...LEGEND,
  { char: 'x', label: 'Blast', tile: Tile.Blast },
];
