content/blog/testing.md: complete not_checked@48
