export default {
  title: "The tide mill",
  srcExclude: ["parts/**"],
  markdown: { math: true, image: { lazyLoading: true } },
  vite: { resolve: { preserveSymlinks: true } },
};
