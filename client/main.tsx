import '@fontsource/fredoka/latin-400.css';
import '@fontsource/fredoka/latin-600.css';
import './styles/base.css';
import './styles/parts.css';
import './styles/home.css';
import './styles/room.css';
import './styles/upload.css';
import './styles/play.css';
import './styles/touch.css';
import { render } from 'preact';
import { unlockAudio } from './audio/sound.ts';
import { navigateMenusByGamepad } from './input/gamepad.ts';
import { reloadForUpgrade } from './net/visit.ts';
import { COLOURS } from './render/kit/palette.ts';
import { App } from './screens/app.tsx';

for (const [name, colour] of Object.entries(COLOURS))
  document.documentElement.style.setProperty(`--${name}`, colour);
for (const gesture of ['pointerup', 'keydown', 'gamepadconnected']) addEventListener(gesture, unlockAudio);
addEventListener('vite:preloadError', reloadForUpgrade);
navigateMenusByGamepad();
render(<App />, document.getElementById('app') as HTMLElement);
