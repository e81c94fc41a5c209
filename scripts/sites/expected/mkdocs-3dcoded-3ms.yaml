docs/hidden/hidden-assembly.md: complete not_checked@17
docs/index.md: complete not_checked@17
docs/setup/controllers/geetech-a30t.md: complete structure_changed@118 structure_changed@130 structure_changed@131 structure_changed@139 not_checked@149
