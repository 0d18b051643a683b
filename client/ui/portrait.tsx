import './portrait.css';
import type { JSX } from 'preact';
import type { Outfit } from '../../shared/engine/mode/outfit.ts';
import faceSvg from '../assets/gnome/portrait.svg?raw';
import { colourOf, defineHat, hatOf } from '../render/outfits.ts';
import { spriteUrl } from '../render/sprite.ts';

const FACE = defineHat(faceSvg);

/** A gnome's head in a player's hat and colour. */
export function Portrait({ outfit }: { outfit: Outfit }): JSX.Element {
  return (
    <span class="portrait">
      {[FACE, hatOf(outfit)].map((sprite) => (
        <img key={sprite} src={spriteUrl(sprite, colourOf(outfit))} alt="" />
      ))}
    </span>
  );
}
