src/static/markdown-files/2020-9-4-Dune_messiah.md: complete structure_changed@46
