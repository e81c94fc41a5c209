docs/asff.md: complete not_checked@11 structure_changed@19
docs/controls.md: incomplete raw_markup@153 structure_changed@237
docs/flags-and-commands.md: complete structure_changed@109 structure_changed@115
docs/index.md: complete not_checked@18 broken_link@30
docs/installation.md: complete structure_changed@3
