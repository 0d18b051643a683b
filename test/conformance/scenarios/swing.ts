export default [{ map: 'meadow' }];
