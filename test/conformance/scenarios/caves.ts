export default [{ options: { style: 'race' } }, { options: { style: 'scramble' } }];
