export default [
  { options: { style: 'race' } },
  { options: { style: 'scramble' } },
  { map: 'hourglass', options: { style: 'campaign' }, players: 1 },
  { options: { style: 'together' }, players: 4 },
];
