docs/getting-started/first-steps.md: incomplete structure_changed@32 code_altered@35 code_altered@48
docs/getting-started/installation.md: complete structure_changed@12
