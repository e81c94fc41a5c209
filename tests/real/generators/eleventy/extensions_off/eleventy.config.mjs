export default function (config) {
  config.addPassthroughCopy("wheel.png");
  config.addPreprocessor("markdown-alone", "md", (data) => {
    data.templateEngineOverride = "md";
  });
}
