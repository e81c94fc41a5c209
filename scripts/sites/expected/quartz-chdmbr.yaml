content/aa/create a link.md: not_published
content/index.md: not_published
