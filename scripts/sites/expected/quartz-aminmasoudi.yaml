content/Projects/msd.md: complete not_checked@13
content/index.md: complete broken_link@14
