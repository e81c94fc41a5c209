docs/api-reference.md: incomplete not_checked@9 raw_markup@9
docs/core-concepts.md: not_published
docs/getting-started.md: complete structure_changed@114 broken_link@146
docs/guardrails.md: not_published
docs/index.md: complete not_checked@1 not_checked@8
