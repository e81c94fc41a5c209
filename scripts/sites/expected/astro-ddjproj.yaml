src/content/project/cs-cgv-final.md: complete not_checked@32
