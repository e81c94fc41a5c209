content/blog/9.turkey-2024.mdx: complete not_checked@12
content/index.md: not_published
