guide/src/README.md: complete not_checked@17
guide/src/continuous-integration.md: complete not_checked@24 not_checked@24 not_checked@49 not_checked@57
guide/src/format/markdown.md: incomplete unreadable_in_dark@125
guide/src/format/mathjax.md: complete not_checked@26
guide/src/format/mdbook.md: complete not_checked@339
