import highlighting from "@11ty/eleventy-plugin-syntaxhighlight";
import footnotes from "markdown-it-footnote";

export default function (config) {
  config.addPassthroughCopy("wheel.png");
  config.addPlugin(highlighting);
  config.amendLibrary("md", (markdown) => markdown.use(footnotes));
  config.addShortcode("picture", (address, words) => `<img src="${address}" alt="${words}">`);
  config.addPairedShortcode("callout", (body, title) => `<div class="callout"><b>${title}</b>\n${body}\n</div>`);
}
