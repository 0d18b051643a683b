export default [{ map: 'isles' }];
