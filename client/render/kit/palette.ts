// A small warm palette on deep blue. The stylesheets get these as variables, such as --gold.
export const COLOURS = {
  ink: '#12142e',
  night: '#1b2048',
  dusk: '#2b3168',
  twilight: '#4a4489',
  mauve: '#8a5b96',
  rose: '#d9788a',
  peach: '#f7b088',
  paper: '#fff3dc',
  gold: '#ffcb52',
  ember: '#f58238',
  berry: '#e5505f',
  moss: '#6fb070',
  pine: '#2f6b63',
  water: '#58b4dc',
  wood: '#cf8f55',
  bark: '#7d4b38',
  stone: '#8f93b8',
  shadow: 'rgba(10, 10, 32, 0.35)',
} as const;

export const FONT = 'Fredoka, ui-rounded, system-ui, sans-serif';
