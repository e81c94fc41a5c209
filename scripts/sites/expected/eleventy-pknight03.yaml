content/blog/2024-09-26.md: incomplete draft_is_live@1
