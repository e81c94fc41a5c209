docs/api/index.md: complete structure_changed@8 not_checked@17
docs/demo.md: complete not_checked@9 not_checked@13
