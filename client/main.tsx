import '@fontsource/fredoka/latin-400.css';
import '@fontsource/fredoka/latin-600.css';
import './styles/base.css';
import './styles/ui.css';
import './styles/home.css';
import './styles/room.css';
import './styles/upload.css';
import './styles/play.css';
import './styles/messages.css';
import './styles/touch.css';
import { render } from 'preact';
import { App } from './app.tsx';
import { unlockAudio } from './audio/sound.ts';
import { learnKeyboardLayout } from './input/bindings.ts';
import { createMenuNavigator } from './input/pad-menus.ts';
import { listenToPads, pollPads } from './input/pads.ts';
import { reloadForUpgrade } from './net/upgrade.ts';
import { COLOURS } from './render/palette.ts';
import { everyFrame } from './render/renderer.ts';

for (const [name, colour] of Object.entries(COLOURS))
  document.documentElement.style.setProperty(`--${name}`, colour);
for (const gesture of ['pointerup', 'keydown', 'gamepadconnected']) addEventListener(gesture, unlockAudio);
addEventListener('vite:preloadError', reloadForUpgrade);
listenToPads(createMenuNavigator());
everyFrame(pollPads);
learnKeyboardLayout();
// check-browser.js removes it from a browser that is too old.
const root = document.getElementById('app');
if (root) render(<App />, root);
