src/content/docs/01_Getting_Started/introduction.mdx: complete not_checked@72
src/content/docs/guides/mermaid-charts.mdx: complete not_checked@52 not_checked@70 not_checked@94 not_checked@108 not_checked@120 not_checked@183
