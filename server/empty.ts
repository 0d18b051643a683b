export const a = 2 ** 3;
