import type { Palette } from '../../maps/map.ts';
import { Tile } from '../../world/tiles.ts';

export const PALETTE: Palette = {
  legend: [
    { char: '.', label: 'Empty', tile: Tile.Empty },
    { char: '#', label: 'Metal', tile: Tile.Metal },
    { char: '%', label: 'Stone', tile: Tile.Stone },
    { char: 'x', label: 'Crate', tile: Tile.Crate },
    { char: '=', label: 'Timber', tile: Tile.Timber },
    { char: 'o', label: 'Rock', tile: Tile.Rock },
    { char: '*', label: 'Bomb', tile: Tile.Bomb },
    { char: 'v', label: 'Heart', tile: Tile.Heart },
  ],
  things: [
    { kind: 'west-start', label: 'West start', max: 4 },
    { kind: 'east-start', label: 'East start', max: 4 },
    { kind: 'ball', label: 'Ball', max: 1 },
    { kind: 'torch', label: 'Torch', max: 8 },
    { kind: 'spinner', label: 'Spinning log', max: 4 },
    { kind: 'sails', label: 'Windmill sails', max: 1 },
    { kind: 'star', label: 'Hanging star', max: 4 },
  ],
  terrain: true,
};
