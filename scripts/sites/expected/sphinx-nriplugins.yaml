docs/resource-policy/developers-guide/index.md: complete not_checked@3
docs/resource-policy/developers-guide/testing.md: complete not_checked@3
