src/content/posts/article/Japanese Master Exam Record.md: complete broken_link@42 broken_link@80
src/content/posts/article/测试-first.md: complete not_checked@12
src/content/posts/guide/index.md: incomplete text_changed@56
