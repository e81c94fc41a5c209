docs/fwdocs/compiling.md: incomplete code_altered@11
docs/index.md: not_published
