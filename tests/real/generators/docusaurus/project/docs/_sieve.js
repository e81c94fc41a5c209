export const meshes = [180, 400, 900];
