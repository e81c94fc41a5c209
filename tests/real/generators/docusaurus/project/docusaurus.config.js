import katex from "rehype-katex";
import math from "remark-math";

export default {
  title: "The tide mill",
  url: "https://mill.example",
  baseUrl: "/",
  onBrokenLinks: "ignore",
  future: { faster: true, v4: { removeLegacyPostBuildHeadAttribute: true } },
  markdown: { mermaid: true },
  themes: ["@docusaurus/theme-mermaid"],
  stylesheets: ["/katex/katex.min.css"],
  presets: [["classic", { blog: false, docs: { remarkPlugins: [math], rehypePlugins: [katex] } }]],
};
