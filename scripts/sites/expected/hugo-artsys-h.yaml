content/now/index.md: complete not_checked@14 not_checked@22 not_checked@28
