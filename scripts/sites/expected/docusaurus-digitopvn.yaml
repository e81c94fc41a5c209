docs/deployment/deploy-btn.md: complete not_checked@9
docs/deployment/deploy-environment.md: incomplete structure_lost@44 raw_markup@59
docs/faq.md: complete not_checked@54
docs/quick-start.md: incomplete raw_markup@23 text_changed@64 not_checked@113
docs/roadmap.md: incomplete raw_markup@85 structure_lost@365
src/pages/markdown-page.md: complete not_checked@9
