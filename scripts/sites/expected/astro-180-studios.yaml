src/content/docs/guides/mermaid-charts.mdx: complete not_checked@108 not_checked@120 not_checked@183
