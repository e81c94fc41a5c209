guide/src/README.md: incomplete missing_text@17
guide/src/continuous-integration.md: incomplete code_altered@24 code_altered@49 code_altered@57 code_altered@57 code_altered@58
guide/src/format/markdown.md: incomplete unreadable_in_dark@125
guide/src/format/mathjax.md: complete not_checked@26
guide/src/format/mdbook.md: incomplete text_changed@52 missing_code@295 missing_text@339
guide/src/guide/installation.md: incomplete text_changed@31
