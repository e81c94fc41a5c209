import starlight from "@astrojs/starlight";

export default {
  integrations: [starlight({ title: "The tide mill", pagefind: false })],
  vite: { resolve: { preserveSymlinks: true } },
};
