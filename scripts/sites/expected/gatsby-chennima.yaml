src/blogs/2021-05-07-keto-permission-manager/index.md: complete not_checked@85
