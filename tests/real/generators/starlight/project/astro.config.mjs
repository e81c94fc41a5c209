import starlight from "@astrojs/starlight";

export default {
  cacheDir: ".cache",
  integrations: [starlight({ title: "The tide mill", pagefind: false })],
  vite: { cacheDir: ".cache/vite", resolve: { preserveSymlinks: true } },
};
