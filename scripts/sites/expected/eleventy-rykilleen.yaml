content/blog/init-blog.md: complete broken_link@12
