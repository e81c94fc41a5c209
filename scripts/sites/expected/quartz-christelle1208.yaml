content/algo-qlora.md: incomplete missing_text@175
