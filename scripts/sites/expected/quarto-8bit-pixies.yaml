posts/a-simple-feature-store/index.qmd: complete structure_changed@46
posts/natural-language-ui/index.qmd: complete structure_changed@119 structure_changed@126
