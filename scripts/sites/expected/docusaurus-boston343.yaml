blog/2023-01-07-materialui-with-docusaurus/index.mdx: complete not_checked@251
