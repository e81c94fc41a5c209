docs/api-examples.md: complete not_checked@30 not_checked@39
