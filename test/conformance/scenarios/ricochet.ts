export default [{ options: { style: 'versus' } }, { options: { style: 'together' }, players: 3 }];
