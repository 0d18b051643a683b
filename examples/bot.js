// A bot for Ricochet. It points its block at the cell that the ball will reach in three steps.
//   tumbledown simulate --mode ricochet --bot bot.js
//   node bot.js 'http://localhost:8080/#CODE'
import { Button, connect } from 'tumbledown';

const within = (value, size) => Math.max(0, Math.min(size - 1, value));

/** @type {import('tumbledown').Play} */
export default function play(view) {
  if (view.mode !== 'ricochet') return { buttons: 0 };
  const [ball] = view.entities('ball');
  const aimX = within(ball.x + 3 * ball.dx, view.width);
  const aimY = within(ball.y + 3 * ball.dy, view.height);
  return { buttons: Button.Point, aimX, aimY };
}

if (process.argv[1] === import.meta.filename) {
  const player = await connect(process.argv[2], { name: 'Chaser', play });
  player.on('bye', ({ message }) => console.log(message));
}
