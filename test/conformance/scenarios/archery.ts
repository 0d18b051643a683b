export default [{ map: 'isles' }, { options: { style: 'turns' } }];
