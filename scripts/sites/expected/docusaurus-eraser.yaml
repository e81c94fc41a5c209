docs/docs/contributing.md: complete broken_link@10
