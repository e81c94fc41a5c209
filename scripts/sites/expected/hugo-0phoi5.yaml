content/articles/htb_example.md: complete broken_link@17
