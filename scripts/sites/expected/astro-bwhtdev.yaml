src/content/blog/markdown-style-guide.md: complete structure_changed@24
