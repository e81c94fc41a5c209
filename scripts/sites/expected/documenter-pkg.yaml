docs/src/api.md: complete not_checked@26
docs/src/basedocs.md: complete broken_link@15 not_checked@17
docs/src/creating-packages.md: complete structure_changed@294 structure_changed@372 broken_link@685
docs/src/index.md: complete not_checked@7
docs/src/managing-packages.md: complete not_checked@397
