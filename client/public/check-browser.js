// This is not bundled, and keeps to old syntax, so that it runs in browsers that cannot even read the game's code.
// Of all that the game needs, `dvh` came last to Chrome, and `roundRect` to Firefox and Safari.
if (!('roundRect' in CanvasRenderingContext2D.prototype && CSS.supports('height', '1dvh'))) {
  document.getElementById('too-old').removeAttribute('hidden');
  document.body.removeChild(document.getElementById('app'));
}
